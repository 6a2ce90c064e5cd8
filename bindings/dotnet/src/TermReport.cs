namespace Termweave;

/// <summary>What became of one occurrence of a term.</summary>
public sealed class TermReport
{
    internal TermReport(tw_translation result, int rank, int row, Offsets source, Offsets target)
    {
        Status = Native.tw_translation_term_status(result, rank, row);
        Source = Native.tw_translation_term_text(result, rank, row, TermField.Source);
        Target = Native.tw_translation_term_text(result, rank, row, TermField.Target);
        Written = Native.tw_translation_term_text(result, rank, row, TermField.Written);
        Origin = Native.tw_translation_term_text(result, rank, row, TermField.Origin);
        Id = Native.tw_translation_term_text(result, rank, row, TermField.Id);
        SourceSpan = Status == TermStatus.NotInSource
            ? null : source.Units(Native.tw_translation_term_source_span(result, rank, row));
        TargetSpan = Status != TermStatus.Applied
            ? null : target.Units(Native.tw_translation_term_target_span(result, rank, row));
    }

    /// <summary>Whether it was applied, or why not.</summary>
    public TermStatus Status { get; }

    /// <summary>The source as the term states it.</summary>
    public string Source { get; }

    /// <summary>The candidate that was applied, or else the first.</summary>
    public string Target { get; }

    /// <summary>The form in the translation; empty unless the term was applied.</summary>
    public string Written { get; }

    /// <summary><c>request</c>, or the glossary's name.</summary>
    public string Origin { get; }

    /// <summary>The entry's own id, or empty.</summary>
    public string Id { get; }

    /// <summary>Where it is in the request's text, if it is.</summary>
    public TextSpan? SourceSpan { get; }

    /// <summary>Where it is in the translation, if it was applied.</summary>
    public TextSpan? TargetSpan { get; }
}
