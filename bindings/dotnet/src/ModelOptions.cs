namespace Termweave;

/// <summary>How a model is loaded and run. Null stands for the default.</summary>
public sealed class ModelOptions
{
    private readonly Settings<tw_options> settings = new();

    /// <summary>Where the model runs.</summary>
    public Device? Device { get => settings.Get<Device?>(); set => settings.Set(value, Native.tw_options_set_device); }

    /// <summary>Which GPU. The default is 0.</summary>
    public int? DeviceId { get => settings.Get<int?>(); set => settings.Set(value, Native.tw_options_set_device_id); }

    /// <summary>The bytes that the model may take on a GPU. Batches are made small enough for that.</summary>
    public long? DeviceMemoryLimit
    {
        get => settings.Get<long?>();
        set => settings.Set(value, Native.tw_options_set_device_memory_limit);
    }

    /// <summary>The number format.</summary>
    public Precision? Precision
    {
        get => settings.Get<Precision?>();
        set => settings.Set(value, Native.tw_options_set_precision);
    }

    /// <summary>Which model <see cref="Model.LoadCached"/> takes, and how widely a large one is searched.</summary>
    public Quality? Quality
    {
        get => settings.Get<Quality?>();
        set => settings.Set(value, Native.tw_options_set_quality);
    }

    /// <summary>Turns off every shortcut that can change the output.</summary>
    public bool? Exact { get => settings.Get<bool?>(); set => settings.Set(value, Native.tw_options_set_exact); }

    /// <summary>How many threads one call may use. The default is one for each core, up to 8.</summary>
    public int? Threads { get => settings.Get<int?>(); set => settings.Set(value, Native.tw_options_set_threads); }

    /// <summary>
    /// The most sentences that a thread translates together. The default is 32 on the CPU and 256 on a GPU.
    /// </summary>
    public int? BatchSize { get => settings.Get<int?>(); set => settings.Set(value, Native.tw_options_set_batch_size); }

    /// <summary>The path of another ONNX Runtime. A process keeps the first one that it loads.</summary>
    public string? Runtime { get => settings.Get<string>(); set => settings.Set(value, Native.tw_options_set_runtime); }

    internal tw_options ToNative(Scope scope) => settings.ApplyTo(scope.Own(Native.tw_options_new()));
}
