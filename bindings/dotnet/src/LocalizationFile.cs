namespace Termweave;

/// <summary>A file's bytes, and how it is translated or checked. Null stands for the default.</summary>
public sealed class LocalizationFile(byte[] bytes, FileFormat format)
{
    // The library refuses a larger file, but only once it has been read.
    private const long MaxBytes = 1 << 30;

    private readonly Settings<tw_file_options> settings = new();

    internal delegate tw_file_result Function(
        tw_model model, byte[] bytes, int length, tw_request request, tw_file_options options);

    /// <summary>Its translation so far. Translating brings that up to date, and checking compares the two.</summary>
    public byte[]? Translated { get; set; }

    /// <summary>The record that came with that translation, by which a changed source is noticed.</summary>
    public byte[]? Record { get; set; }

    /// <summary>Whether translating replaces the translations that exist. XLIFF's approved ones stay.</summary>
    public bool? Overwrite
    {
        get => settings.Get<bool?>();
        set => settings.Set(value, Native.tw_file_options_set_overwrite);
    }

    /// <summary>Whether checking rewrites the units whose terms are wrong, which takes a model.</summary>
    public bool? Fix { get => settings.Get<bool?>(); set => settings.Set(value, Native.tw_file_options_set_fix); }

    /// <summary>A folder with lexicons, which give the forms of terms to a check without a model.</summary>
    public string? Lexicons
    {
        get => settings.Get<string>();
        set => settings.Set(value, Native.tw_file_options_set_lexicons);
    }

    /// <summary>Reads a file in the format that its extension stands for.</summary>
    public static LocalizationFile Read(string path)
    {
        FileFormat format = Native.tw_file_format_of(path);
        if (new FileInfo(path).Length > MaxBytes)
        {
            throw new TermweaveException(Status.LimitExceeded, $"{path} is larger than the limit of 1 GiB");
        }
        return new LocalizationFile(File.ReadAllBytes(path), format);
    }

    /// <summary>Checks a bilingual file, or a source file against <see cref="Translated"/>.</summary>
    /// <param name="request">The languages, the terms and the settings.</param>
    /// <param name="model">It tells what stands in a missing term's place. <see cref="Fix"/> needs it.</param>
    /// <param name="cancellationToken">Stops the call.</param>
    public FileResult Check(Request request, Model? model = null, CancellationToken cancellationToken = default) =>
        Process(Native.tw_check_file, Model.HandleOrNull(model), request, cancellationToken);

    internal FileResult Process(Function function, tw_model model, Request request, CancellationToken token)
    {
        using var call = new Call(token);
        tw_file_options options = ToNative(call.Scope);
        tw_request native = Ffi.Given(request, nameof(request)).ToNative(call, null);
        return new FileResult(
            call.Run(() => function(model, bytes, Ffi.Given(bytes, nameof(bytes)).Length, native, options)));
    }

    internal int AddTo(tw_memory memory)
    {
        using var scope = new Scope();
        return Native.tw_memory_add_file(memory, bytes, Ffi.Given(bytes, nameof(bytes)).Length, ToNative(scope));
    }

    private tw_file_options ToNative(Scope scope)
    {
        tw_file_options options = settings.ApplyTo(scope.Own(Native.tw_file_options_new(format)));
        if (Translated is byte[] translated)
        {
            Native.tw_file_options_set_translated(options, translated, translated.Length);
        }
        if (Record is byte[] record)
        {
            Native.tw_file_options_set_record(options, record, record.Length);
        }
        return options;
    }
}
