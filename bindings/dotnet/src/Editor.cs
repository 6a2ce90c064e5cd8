namespace Termweave;

/// <summary>Where the Editor wrote a constraint. Constraints and candidates count from 0, as they were given.</summary>
public readonly record struct Placement(int Constraint, int Candidate, TextSpan Tokens);

/// <summary>
/// The Editor of one sentence, for a host with its own model and beam search. It starts with the empty hypothesis 0.
/// In each step, <see cref="Revise"/> every hypothesis, choose among the finite scores, and <see cref="Advance"/>.
/// </summary>
/// <param name="vocabulary">The host's target vocabulary.</param>
/// <param name="sourceLength">The weights in a row of the alignment.</param>
/// <param name="text">Those of them that are the sentence's own, without a prompt or EOS.</param>
/// <param name="method">The default, or either output method for the paper's Editor.</param>
public sealed class Editor(Vocabulary vocabulary, int sourceLength, TextSpan text, Method method = Method.Guided)
    : IDisposable
{
    // The library lets one thread use an editor at a time, so this is locked too.
    private readonly tw_editor handle = Native.tw_editor_new(vocabulary.Handle, method, sourceLength, text.ToNative());

    /// <summary>
    /// Before the first step: adds a term for some source positions. A candidate is its tokens after a space.
    /// </summary>
    public void AddConstraint(TextSpan source, params int[][] candidates)
    {
        using var scope = new Scope();
        tw_tokens[] tokens =
            [.. candidates.Select(ids => scope.Own(new Pinned(Array.ConvertAll(ids, Token))).AsTokens())];
        lock (handle)
        {
            Native.tw_editor_add_constraint(handle, source.ToNative(), tokens, tokens.Length);
        }
    }

    /// <summary>Before the first step: bans a word or phrase as a whole word, in any letter case.</summary>
    public void Forbid(string word)
    {
        lock (handle)
        {
            Native.tw_editor_forbid(handle, word);
        }
    }

    /// <summary>From this many target tokens on, only missing terms and EOS are offered.</summary>
    public void SetLengthLimit(int tokens)
    {
        lock (handle)
        {
            Native.tw_editor_set_length_limit(handle, tokens);
        }
    }

    /// <summary>
    /// Rewrites next-token log-probabilities in place. <paramref name="ahead"/> aligns the token to come with the
    /// source, and <paramref name="behind"/> the token just read.
    /// </summary>
    public void Revise(int hypothesis, float[] scores, float[] ahead, float[]? behind = null)
    {
        if (behind is not null && behind.Length != ahead.Length)
        {
            throw Ffi.Invalid($"`ahead` has {ahead.Length} weights, but `behind` has {behind.Length}");
        }
        lock (handle)
        {
            Native.tw_editor_revise(handle, hypothesis, ahead, behind!, ahead.Length, scores, scores.Length);
        }
    }

    /// <summary>Whether the last <see cref="Revise"/> left EOS open to it.</summary>
    public bool MayEnd(int hypothesis)
    {
        lock (handle)
        {
            return Native.tw_editor_may_end(handle, hypothesis);
        }
    }

    /// <summary>Replaces the beam. Each new hypothesis is an old one and a token. Leave out those that end.</summary>
    public void Advance(params (int Parent, int Token)[] beam)
    {
        nuint[] parents = Array.ConvertAll(beam, move => (nuint)Ffi.Unsigned(move.Parent, "parent"));
        lock (handle)
        {
            Native.tw_editor_advance(handle, parents, Array.ConvertAll(beam, move => Token(move.Token)), beam.Length);
        }
    }

    /// <summary>The constraints that it has written whole, in their order.</summary>
    public IReadOnlyList<Placement> Placements(int hypothesis)
    {
        lock (handle)
        {
            return Ffi.Read(Native.tw_editor_placement_count(handle, hypothesis), index =>
            {
                tw_placement one = Native.tw_editor_placement(handle, hypothesis, index);
                return new Placement(
                    (int)one.constraint, (int)one.candidate, new TextSpan((int)one.tokens.start, (int)one.tokens.end));
            });
        }
    }

    /// <summary>Frees it.</summary>
    public void Dispose() => handle.Dispose();

    private static uint Token(int id) => (uint)Ffi.Unsigned(id, "token");
}
