namespace Termweave;

/// <summary>One of the best translations.</summary>
public class Hypothesis
{
    internal Hypothesis(tw_translation result, int rank, Offsets source)
    {
        var target = new Offsets(Native.tw_translation_text(result, rank));
        Text = target.Text;
        Score = Native.tw_translation_score(result, rank);
        Confidence = Native.tw_translation_confidence(result, rank);
        Terms = Ffi.Read(Native.tw_translation_term_count(result, rank),
            row => new TermReport(result, rank, row, source, target));
    }

    /// <summary>The translation.</summary>
    public string Text { get; }

    /// <summary>Its mean log-probability per token.</summary>
    public float Score { get; }

    /// <summary>From 0 to 1: how likely it is that it is not among the model's worst translations.</summary>
    public float Confidence { get; }

    /// <summary>A row for each occurrence of a term, and then one for each term that was not found.</summary>
    public IReadOnlyList<TermReport> Terms { get; }
}

/// <summary>The best translation, and what else was found. It is a plain value, which outlives the model.</summary>
public sealed class Translation : Hypothesis
{
    internal Translation(tw_translation result, Offsets source) : base(result, 0, source)
    {
        var target = new Offsets(Text);
        NBest = Ffi.Read(Native.tw_translation_count(result), rank => new Hypothesis(result, rank, source));
        Findings = Ffi.Read(Native.tw_translation_warning_count(result),
            index => new Finding(result, index, source, target));
        Links = Link.Take(Native.tw_translation_links(result), source, target);
        Matches = Ffi.Read(Native.tw_translation_match_count(result), index => new MemoryMatch(result, index, source));
    }

    /// <summary>All translations, the best first.</summary>
    public IReadOnlyList<Hypothesis> NBest { get; }

    /// <summary>What a reader should check.</summary>
    public IReadOnlyList<Finding> Findings { get; }

    /// <summary>Word links, if the request asked for them.</summary>
    public IReadOnlyList<Link> Links { get; }

    /// <summary>The memories' best match for the whole text, or else for each sentence that has one.</summary>
    public IReadOnlyList<MemoryMatch> Matches { get; }
}
