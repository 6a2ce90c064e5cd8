namespace Termweave;

/// <summary>
/// A failure of the library. A cancelled call throws <see cref="OperationCanceledException"/> instead.
/// </summary>
public sealed class TermweaveException : Exception
{
    internal TermweaveException(Status status, string message) : base(message) => Status = status;

    /// <summary>The kind of failure. Later releases may add kinds.</summary>
    public Status Status { get; }
}
