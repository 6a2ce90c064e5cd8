namespace Termweave;

/// <summary>The terms of one language pair. Any number of threads may use it.</summary>
public sealed class Glossary : IDisposable
{
    private Glossary(tw_glossary handle)
    {
        Handle = handle;
        Warnings = Ffi.Read(Count(GlossaryFigure.Warnings), index => Native.tw_glossary_warning(handle, index));
    }

    /// <summary>Pairs of a source and a target.</summary>
    public int Pairs => Count(GlossaryFigure.Pairs);

    /// <summary>Entries with a term in both languages.</summary>
    public int Entries => Count(GlossaryFigure.Entries);

    /// <summary>Entries without a term in one of the languages.</summary>
    public int Skipped => Count(GlossaryFigure.Skipped);

    /// <summary>Pairs left out because they repeat an earlier one.</summary>
    public int Duplicates => Count(GlossaryFigure.Duplicates);

    /// <summary>Pairs left out because they are deprecated.</summary>
    public int Deprecated => Count(GlossaryFigure.Deprecated);

    /// <summary>Guesses and skipped lines.</summary>
    public IReadOnlyList<string> Warnings { get; }

    internal tw_glossary Handle { get; }

    /// <summary>Reads a TBX, CSV or TSV file.</summary>
    public static Glossary FromFile(string path, GlossaryOptions options)
    {
        using var scope = new Scope();
        return new Glossary(Native.tw_glossary_from_file(path, options.ToNative(scope)));
    }

    /// <summary>Reads the bytes of such a file, in any encoding.</summary>
    public static Glossary FromBytes(byte[] bytes, GlossaryOptions options)
    {
        using var scope = new Scope();
        return new Glossary(Native.tw_glossary_from_bytes(bytes, bytes.Length, options.ToNative(scope)));
    }

    /// <summary>Copies the terms.</summary>
    public static Glossary FromTerms(IEnumerable<Term> terms, GlossaryOptions options)
    {
        using var scope = new Scope();
        IntPtr[] pointers = [.. terms.Select(term => term.ToNative(scope, null).DangerousGetHandle())];
        return new Glossary(Native.tw_glossary_from_terms(pointers, pointers.Length, options.ToNative(scope)));
    }

    /// <summary>Frees it as soon as the calls under way have returned.</summary>
    public void Dispose() => Handle.Dispose();

    private int Count(GlossaryFigure figure) => Native.tw_glossary_count(Handle, figure);
}
