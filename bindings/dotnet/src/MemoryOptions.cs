namespace Termweave;

/// <summary>
/// How a memory is read. The language pair is picked from multilingual files. Null stands for the default.
/// </summary>
public sealed class MemoryOptions(string from, string to)
{
    private readonly Settings<tw_memory_options> settings = new();

    /// <summary>The origin that matches report. The default is the file's name.</summary>
    public string? Name
    {
        get => settings.Get<string>();
        set => settings.Set(value, Native.tw_memory_options_set_name);
    }

    /// <summary>
    /// The file's encoding, such as <c>windows-1250</c>. By default it is the declared one, or detected.
    /// </summary>
    public string? Encoding
    {
        get => settings.Get<string>();
        set => settings.Set(value, Native.tw_memory_options_set_encoding);
    }

    /// <summary>A file that <c>termweave memory train</c> wrote, whose scores join the search.</summary>
    public string? Etm { get => settings.Get<string>(); set => settings.Set(value, Native.tw_memory_options_set_etm); }

    internal tw_memory_options ToNative(Scope scope) =>
        settings.ApplyTo(scope.Own(Native.tw_memory_options_new(from, to)));
}
