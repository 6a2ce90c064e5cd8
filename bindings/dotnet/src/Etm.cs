namespace Termweave;

/// <summary>The four features, as natural logarithms. The reverse ones have the languages swapped.</summary>
public readonly record struct EtmScores(double Eitm, double Edtm, double EitmReverse, double EdtmReverse)
{
    internal static EtmScores Of(tw_etm_scores scores) =>
        new(scores.eitm, scores.edtm, scores.eitm_reverse, scores.edtm_reverse);
}

/// <summary>
/// What a hypothesis remembers; <c>default</c> before the first phrase. Those with equal ones may be recombined.
/// </summary>
public readonly record struct EtmState
{
    private readonly (ulong, ulong) opaque;

    internal EtmState(tw_etm_state state) => opaque = (state.opaque0, state.opaque1);

    internal tw_etm_state ToNative() => new() { opaque0 = opaque.Item1, opaque1 = opaque.Item2 };
}

/// <summary>The scores that a phrase adds to a hypothesis, and the state after it.</summary>
public readonly record struct EtmStep(EtmScores Scores, EtmState State);

/// <summary>
/// Extended translation models (Guta et al., WMT 2015), from a file that <c>termweave etm train</c> wrote.
/// Links join white-space words, each counted from 0. Threads may share it, its phrases and its sentences.
/// </summary>
public sealed class Etm(string path) : IDisposable
{
    internal tw_etm Handle { get; } = Native.tw_etm_open(path);

    /// <summary>Scores a whole sentence pair.</summary>
    public EtmScores Score(string source, string target, params (int Source, int Target)[] links) =>
        EtmScores.Of(Native.tw_etm_score(Handle, source, target, ToNative(links), links.Length));

    /// <summary>Frees it once no sentence has it.</summary>
    public void Dispose() => Handle.Dispose();

    internal static tw_word_link[] ToNative((int Source, int Target)[] links) => Array.ConvertAll(links, link =>
        new tw_word_link { source = Word(link.Source), target = Word(link.Target) });

    private static nuint Word(int index) => (nuint)Ffi.Unsigned(index, "link");
}

/// <summary>A phrase pair, for use in any sentence. Its links number the words of the phrase.</summary>
public sealed class EtmPhrase(Etm etm, string source, string target, params (int Source, int Target)[] links)
    : IDisposable
{
    internal tw_etm_phrase Handle { get; } =
        Native.tw_etm_phrase_new(etm.Handle, source, target, Etm.ToNative(links), links.Length);

    /// <summary>Its scores without any context, for future costs.</summary>
    public EtmScores Estimate() => EtmScores.Of(Native.tw_etm_phrase_estimate(Handle));

    /// <summary>Frees it.</summary>
    public void Dispose() => Handle.Dispose();
}

/// <summary>A source sentence being decoded.</summary>
public sealed class EtmSentence(Etm etm, string source) : IDisposable
{
    private readonly tw_etm_sentence handle = Native.tw_etm_sentence_new(etm.Handle, source);

    /// <summary>
    /// Scores the phrase as the next one after the state, with its source side at word <paramref name="start"/>.
    /// </summary>
    public EtmStep Extend(EtmState state, EtmPhrase phrase, int start)
    {
        tw_etm_step step = Native.tw_etm_sentence_extend(handle, state.ToNative(), phrase.Handle, start);
        return new EtmStep(EtmScores.Of(step.scores), new EtmState(step.state));
    }

    /// <summary>Scores the end of the sentence. Add it once, when a hypothesis covers the whole source.</summary>
    public EtmScores Finish(EtmState state) => EtmScores.Of(Native.tw_etm_sentence_finish(handle, state.ToNative()));

    /// <summary>Frees it.</summary>
    public void Dispose() => handle.Dispose();
}
