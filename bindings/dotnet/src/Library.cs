using System.Diagnostics;

namespace Termweave;

/// <summary>What concerns the whole process.</summary>
public static class Library
{
    private static readonly object Gate = new();

    // It must stay reachable for as long as the library may call it.
    private static tw_log_callback? callback;

    /// <summary>The release of the native library, such as <c>0.1.0</c>.</summary>
    public static string Version => Native.tw_version();

    /// <summary>The major version of its ABI.</summary>
    public static int AbiVersion => Native.tw_abi_version();

    /// <summary>Sets the logger, or with null removes it. It runs on any thread, and must not call termweave.</summary>
    public static void SetLogger(Action<LogLevel, string>? logger)
    {
        tw_log_callback? next = logger is null ? null : (_, level, message) => Log(logger, level, message);
        lock (Gate)
        {
            Native.tw_set_log_callback(next!, IntPtr.Zero);
            GC.KeepAlive(callback);
            callback = next;
        }
    }

    private static void Log(Action<LogLevel, string> logger, LogLevel level, tw_text message)
    {
        try
        {
            logger(level, Ffi.Decode(message));
        }
        catch (Exception failure)
        {
            // It cannot pass through the library, and the message may belong to no call.
            Trace.TraceError("termweave's logger threw {0}", failure);
        }
    }
}
