using System.Text;

namespace Termweave;

/// <summary>A range of a string's UTF-16 units, or of tokens, end exclusive.</summary>
public readonly record struct TextSpan(int Start, int End)
{
    /// <summary>How many it covers.</summary>
    public int Length => End - Start;

    /// <summary>That part of the text.</summary>
    public string Of(string text) => text.Substring(Start, Length);

    internal tw_span ToNative() =>
        new() { start = (nuint)Ffi.Unsigned(Start, nameof(Start)), end = (nuint)Ffi.Unsigned(End, nameof(End)) };
}

/// <summary>A source word and a target word that translate each other.</summary>
public readonly record struct Link(TextSpan Source, TextSpan Target)
{
    internal static IReadOnlyList<Link> Take(tw_links links, Offsets source, Offsets target)
    {
        using (links)
        {
            return Ffi.Read(Native.tw_links_count(links), index =>
            {
                tw_link link = Native.tw_links_get(links, index);
                return new Link(source.Units(link.source), target.Units(link.target));
            });
        }
    }
}

/// <summary>The way between the library's bytes and a string's UTF-16 units.</summary>
internal sealed class Offsets(string text)
{
    private int[]? unitsBefore;

    public string Text => text;

    public TextSpan Units(tw_span span)
    {
        unitsBefore ??= CountUnits(Encoding.UTF8.GetBytes(text));
        return new TextSpan(unitsBefore[span.start], unitsBefore[span.end]);
    }

    public tw_span Bytes(TextSpan span) => new() { start = BytesBefore(span.Start), end = BytesBefore(span.End) };

    private static int[] CountUnits(byte[] bytes)
    {
        var before = new int[bytes.Length + 1];
        for (int at = 0; at < bytes.Length; at++)
        {
            before[at + 1] = before[at] + bytes[at] switch { >= 0xf0 => 2, >= 0x80 and < 0xc0 => 0, _ => 1 };
        }
        return before;
    }

    private nuint BytesBefore(int index)
    {
        if (index < 0 || index > text.Length || (index < text.Length && char.IsLowSurrogate(text[index])))
        {
            throw Ffi.Invalid($"index {index} is outside the text or inside a surrogate pair");
        }
        return (nuint)Encoding.UTF8.GetByteCount(text.Substring(0, index));
    }
}
