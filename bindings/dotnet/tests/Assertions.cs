namespace Termweave.Tests;

internal static class Assertions
{
    public static void True(bool condition, object? shown = null)
    {
        if (!condition)
        {
            throw new InvalidOperationException($"a condition does not hold: {shown}");
        }
    }

    public static void Equal<T>(T expected, T actual) => True(Equals(expected, actual), $"{actual} is {expected}");

    public static void Contains(string part, string text) => True(text.Contains(part), $"`{text}` has `{part}`");

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T expected)
        {
            return expected;
        }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    public static void Fails(Status status, string part, Action action)
    {
        TermweaveException failure = Throws<TermweaveException>(action);
        Equal(status, failure.Status);
        Contains(part, failure.Message);
    }
}
