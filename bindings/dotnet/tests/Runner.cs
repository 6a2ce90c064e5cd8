using System.Reflection;

namespace Termweave.Tests;

/// <summary>
/// Runs each public method of each class whose name ends in Tests. It fails if one throws, or if there is none.
/// </summary>
internal static class Runner
{
    private static int Main()
    {
        MethodInfo[] tests = [.. typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))];
        int passed = tests.Count(Passes);
        Console.WriteLine($"{passed} passed, {tests.Length - passed} failed");
        return passed > 0 && passed == tests.Length ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED {test.DeclaringType!.Name}.{test.Name}: {failure.InnerException}");
            return false;
        }
    }
}
