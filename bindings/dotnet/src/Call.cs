using System.Runtime.ExceptionServices;

namespace Termweave;

/// <summary>One translating call, which its token or a failed progress callback stops.</summary>
internal sealed class Call : IDisposable
{
    private readonly tw_cancel cancel = Native.tw_cancel_new();
    private readonly List<tw_progress_callback> callbacks = [];
    private readonly CancellationToken token;
    private readonly CancellationTokenRegistration registration;
    private ExceptionDispatchInfo? failure;

    public Call(CancellationToken token)
    {
        this.token = token;
        registration = token.Register(() => Native.tw_cancel_trigger(cancel));
    }

    public Scope Scope { get; } = new();

    public void Attach(tw_request request, Action<int, int>? progress)
    {
        Native.tw_request_set_cancel(request, cancel);
        if (progress is not null)
        {
            tw_progress_callback callback = (_, done, total) => Report(progress, (int)done, (int)total);
            callbacks.Add(callback);
            Native.tw_request_set_progress(request, callback, IntPtr.Zero);
        }
    }

    /// <summary>Makes a handle that lives as long as the call.</summary>
    public T Run<T>(Func<T> work) where T : Handle
    {
        token.ThrowIfCancellationRequested();
        try
        {
            T result = Scope.Own(work());
            failure?.Throw();
            return result;
        }
        catch (TermweaveException cancelled) when (cancelled.Status == Status.Cancelled)
        {
            failure?.Throw();
            throw new OperationCanceledException(cancelled.Message, cancelled, token);
        }
    }

    public void Dispose()
    {
        registration.Dispose();
        Scope.Dispose();
        cancel.Dispose();
        GC.KeepAlive(callbacks);
    }

    private void Report(Action<int, int> progress, int done, int total)
    {
        try
        {
            progress(done, total);
        }
        catch (Exception thrown)
        {
            Interlocked.CompareExchange(ref failure, ExceptionDispatchInfo.Capture(thrown), null);
            Native.tw_cancel_trigger(cancel);
        }
    }
}
