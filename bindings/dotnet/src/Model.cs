namespace Termweave;

/// <summary>A translation's log-probability, and the number of tokens, with EOS, that it is summed over.</summary>
public readonly record struct Likelihood(double LogProbability, int Tokens);

/// <summary>A loaded model. Any number of threads may use it at once.</summary>
public sealed class Model : IDisposable
{
    private static readonly tw_model Null = new();

    private readonly tw_model handle;

    private Model(tw_model handle) => this.handle = handle;

    /// <summary>The device in use.</summary>
    public Device Device => Native.tw_model_device(handle);

    /// <summary>The number format in use.</summary>
    public Precision Precision => Native.tw_model_precision(handle);

    /// <summary>Loads a model folder, without touching the network.</summary>
    public static Model Load(string folder, ModelOptions? options = null)
    {
        using var scope = new Scope();
        return new Model(Native.tw_model_load(folder, (options ?? new()).ToNative(scope)));
    }

    /// <summary>Loads two model folders that translate through English: one into it, and one out of it.</summary>
    public static Model LoadThroughEnglish(string first, string second, ModelOptions? options = null)
    {
        using var scope = new Scope();
        return new Model(Native.tw_model_load_through_english(first, second, (options ?? new()).ToNative(scope)));
    }

    /// <summary>Loads the model for two languages and a quality, which <c>termweave setup</c> has fetched.</summary>
    public static Model LoadCached(string from, string to, ModelOptions? options = null)
    {
        using var scope = new Scope();
        return new Model(Native.tw_model_load_cached(from, to, (options ?? new()).ToNative(scope)));
    }

    /// <summary>
    /// Makes a model folder, which must not exist or be empty, from a Hugging Face checkpoint on disk.
    /// </summary>
    public static void Import(string checkpoint, string folder, ModelOptions? options = null)
    {
        using var scope = new Scope();
        Native.tw_import(checkpoint, folder, (options ?? new()).ToNative(scope));
    }

    /// <summary>Fails with <see cref="Status.Unsupported"/>, listing the model's pairs, unless this is one.</summary>
    public void CheckLanguages(string from, string to) => Native.tw_model_check_languages(handle, from, to);

    /// <summary>Translates one request.</summary>
    public Translation Translate(Request request, CancellationToken cancellationToken = default)
    {
        using var call = new Call(cancellationToken);
        var source = new Offsets(Ffi.Given(request, nameof(request)).Text);
        tw_request native = request.ToNative(call, source);
        return new Translation(call.Run(() => Native.tw_translate(handle, native)), source);
    }

    /// <summary>
    /// Translates requests together, which is faster and changes no result. Each succeeds or fails alone.
    /// </summary>
    public IReadOnlyList<Outcome> TranslateBatch(
        IEnumerable<Request> requests, CancellationToken cancellationToken = default)
    {
        using var call = new Call(cancellationToken);
        Request[] given = [.. Ffi.Given(requests, nameof(requests))];
        var outcomes = new Outcome[given.Length];
        List<(int Position, Offsets Source, IntPtr Pointer)> accepted = [];
        for (int position = 0; position < given.Length; position++)
        {
            try
            {
                var source = new Offsets(Ffi.Given(given[position], nameof(requests)).Text);
                accepted.Add((position, source, given[position].ToNative(call, source).DangerousGetHandle()));
            }
            catch (TermweaveException failure)
            {
                outcomes[position] = new Outcome(failure);
            }
        }
        tw_batch batch = call.Run(() =>
            Native.tw_translate_batch(handle, [.. accepted.Select(one => one.Pointer)], accepted.Count));
        for (int index = 0; index < accepted.Count; index++)
        {
            outcomes[accepted[index].Position] = ReadOutcome(call, batch, index, accepted[index].Source);
        }
        return outcomes;
    }

    /// <summary>
    /// Translates the units of a file that have no translation yet, and leaves its other bytes as they are.
    /// </summary>
    /// <param name="file">It does not change.</param>
    /// <param name="request">The languages, the terms and the settings. Its progress counts units.</param>
    /// <param name="cancellationToken">Stops the call.</param>
    public FileResult TranslateFile(
        LocalizationFile file, Request request, CancellationToken cancellationToken = default) =>
        Ffi.Given(file, nameof(file)).Process(Native.tw_translate_file, handle, request, cancellationToken);

    /// <summary>Scores a given translation of one sentence.</summary>
    public Likelihood Score(string from, string to, string source, string target)
    {
        tw_likelihood scored = Native.tw_score(handle, from, to, source, target);
        return new Likelihood(scored.log_probability, (int)scored.tokens);
    }

    /// <summary>
    /// Aligns a sentence with a given translation. Punctuation is split off unless <paramref name="spacedWords"/>.
    /// The links of a <paramref name="reverse"/> model, for the other direction, are merged in.
    /// </summary>
    public IReadOnlyList<Link> Align(
        string from, string to, string source, string target,
        AlignMethod method = AlignMethod.Best, bool spacedWords = false, Model? reverse = null)
    {
        tw_links links = Native.tw_align(handle, HandleOrNull(reverse), from, to, source, target, method, spacedWords);
        return Link.Take(links, new Offsets(source), new Offsets(target));
    }

    /// <summary>Frees the model as soon as the calls under way have returned.</summary>
    public void Dispose() => handle.Dispose();

    internal static tw_model HandleOrNull(Model? model) => model?.handle ?? Null;

    private static Outcome ReadOutcome(Call call, tw_batch batch, int index, Offsets source)
    {
        try
        {
            return new Outcome(new Translation(call.Run(() => Native.tw_batch_get(batch, index)), source));
        }
        catch (TermweaveException failure)
        {
            return new Outcome(failure);
        }
    }
}
