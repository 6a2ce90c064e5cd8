namespace Termweave;

/// <summary>The result of one request in a batch.</summary>
public sealed class Outcome
{
    private readonly Translation? translation;

    internal Outcome(Translation translation) => this.translation = translation;

    internal Outcome(TermweaveException failure) => Failure = failure;

    /// <summary>Why the request failed, or null.</summary>
    public TermweaveException? Failure { get; }

    /// <summary>The translation. If there is none, it throws the <see cref="Failure"/>.</summary>
    public Translation GetTranslation() => translation ?? throw Failure!;
}
