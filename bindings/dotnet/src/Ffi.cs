using System.Runtime.InteropServices;
using System.Text;

namespace Termweave;

/// <summary>A C handle. A call that is using it delays its release.</summary>
internal abstract class Handle() : SafeHandle(IntPtr.Zero, ownsHandle: true)
{
    public override bool IsInvalid => handle == IntPtr.Zero;

    protected abstract void Free();

    protected override bool ReleaseHandle()
    {
        Free();
        return true;
    }
}

/// <summary>An array that stays where it is.</summary>
internal sealed class Pinned(Array array) : IDisposable
{
    private GCHandle pin = GCHandle.Alloc(array, GCHandleType.Pinned);

    public tw_text AsText() => new() { data = pin.AddrOfPinnedObject(), length = (nuint)array.Length };

    public tw_tokens AsTokens() => new() { ids = pin.AddrOfPinnedObject(), count = (nuint)array.Length };

    public void Dispose() => pin.Free();
}

/// <summary>Disposes of what one call has made.</summary>
internal sealed class Scope : IDisposable
{
    private readonly List<IDisposable> owned = [];

    public T Own<T>(T item) where T : IDisposable
    {
        owned.Add(item);
        return item;
    }

    public void Dispose() => owned.ForEach(item => item.Dispose());
}

/// <summary>Converts values for the generated <see cref="Native"/>.</summary>
internal static class Ffi
{
    // The default encoding would silently replace half of a surrogate pair.
    private static readonly UTF8Encoding Utf8 = new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);

    public static void Check(Status status)
    {
        if (status != Status.Ok)
        {
            throw new TermweaveException(status, Native.tw_last_error());
        }
    }

    public static TermweaveException Invalid(string message) => new(Status.InvalidArgument, message);

    public static T Given<T>(T? value, string name) where T : class => value ?? throw new ArgumentNullException(name);

    public static long Unsigned(long value, string name) =>
        value >= 0 ? value : throw Invalid($"`{name}` is {value}, which is negative");

    public static Pinned Pin(string text, string name)
    {
        try
        {
            return new Pinned(Utf8.GetBytes(Given(text, name)));
        }
        catch (EncoderFallbackException cause)
        {
            throw Invalid($"`{name}` has half of a surrogate pair at index {cause.Index}");
        }
    }

    public static byte[] Bytes(tw_text text)
    {
        var bytes = new byte[(int)text.length];
        Marshal.Copy(text.data, bytes, 0, bytes.Length);
        return bytes;
    }

    public static string Decode(tw_text text) => Utf8.GetString(Bytes(text));

    public static string Decode(IntPtr nulTerminated)
    {
        int length = 0;
        while (Marshal.ReadByte(nulTerminated, length) != 0)
        {
            length++;
        }
        return Decode(new tw_text { data = nulTerminated, length = (nuint)length });
    }

    public static IReadOnlyList<T> Read<T>(int count, Func<int, T> item) =>
        Array.AsReadOnly(Enumerable.Range(0, count).Select(item).ToArray());
}
