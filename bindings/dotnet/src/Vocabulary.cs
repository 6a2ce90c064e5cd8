namespace Termweave;

/// <summary>A host's target vocabulary, for the <see cref="Editor"/>. Any number of threads may use it.</summary>
public sealed class Vocabulary : IDisposable
{
    /// <summary>Copies the tokens.</summary>
    /// <param name="tokens">The bytes of each without any word mark, and whether a space stands before it.</param>
    /// <param name="end">The id of EOS.</param>
    public Vocabulary(IReadOnlyList<(byte[] Piece, bool StartsWord)> tokens, int end)
    {
        using var scope = new Scope();
        tw_text[] pieces =
            [.. tokens.Select(token => scope.Own(new Pinned(Ffi.Given(token.Piece, nameof(tokens)))).AsText())];
        byte[] startsWord = [.. tokens.Select(token => Convert.ToByte(token.StartsWord))];
        Handle = Native.tw_vocabulary_new(pieces, startsWord, pieces.Length, end);
    }

    internal tw_vocabulary Handle { get; }

    /// <summary>Frees it once no editor has it.</summary>
    public void Dispose() => Handle.Dispose();
}
