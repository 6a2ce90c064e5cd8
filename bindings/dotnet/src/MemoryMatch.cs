namespace Termweave;

/// <summary>A unit of a translation memory that matches the text.</summary>
public sealed class MemoryMatch
{
    internal MemoryMatch(tw_translation result, int index, Offsets source)
    {
        Score = Native.tw_translation_match_score(result, index);
        Source = Native.tw_translation_match_text(result, index, MatchField.Source);
        Target = Native.tw_translation_match_text(result, index, MatchField.Target);
        Origin = Native.tw_translation_match_text(result, index, MatchField.Origin);
        Id = Native.tw_translation_match_text(result, index, MatchField.Id);
        SourceSpan = source.Units(Native.tw_translation_match_source_span(result, index));
        IsReused = Native.tw_translation_match_is_reused(result, index);
    }

    /// <summary>From 0 to 100. Only the same text scores 100.</summary>
    public int Score { get; }

    /// <summary>The unit's source.</summary>
    public string Source { get; }

    /// <summary>Its approved translation.</summary>
    public string Target { get; }

    /// <summary>The name of its memory.</summary>
    public string Origin { get; }

    /// <summary>Its own id, or empty.</summary>
    public string Id { get; }

    /// <summary>The part of the request's text that it matches.</summary>
    public TextSpan SourceSpan { get; }

    /// <summary>
    /// Whether the translation is the stored one, with at most its numbers, placeholders and tags exchanged.
    /// </summary>
    public bool IsReused { get; }
}
