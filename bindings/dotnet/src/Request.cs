namespace Termweave;

/// <summary>
/// A text with its terms and settings. Threads may share it while none changes it. Null stands for the default.
/// </summary>
/// <param name="from">The source language, such as <c>en</c>.</param>
/// <param name="to">The target language, such as <c>de</c>.</param>
/// <param name="text">What to translate. A file's request needs none.</param>
public sealed class Request(string from, string to, string text = "")
{
    private readonly Settings<tw_request> settings = new();

    /// <summary>What to translate.</summary>
    public string Text { get; set; } = text;

    /// <summary>Its own terms, which beat the glossaries.</summary>
    public IList<Term> Terms { get; } = [];

    /// <summary>An earlier one beats a later one.</summary>
    public IList<Glossary> Glossaries { get; } = [];

    /// <summary>Where matches are equally good, an earlier one beats a later one.</summary>
    public IList<TranslationMemory> Memories { get; } = [];

    /// <summary>Words and phrases that must not appear.</summary>
    public IList<string> Forbid { get; } = [];

    /// <summary>Regular expressions, in the syntax of Rust's <c>regex</c>, for text to keep as it is.</summary>
    public IList<string> Keep { get; } = [];

    /// <summary>Told the sentences done and their total, on any thread. What it throws ends the call.</summary>
    public Action<int, int>? Progress { get; set; }

    /// <summary>What the translation begins with.</summary>
    public string? Prefix { get => settings.Get<string>(); set => settings.Set(value, Native.tw_request_set_prefix); }

    /// <summary>What sort of text it is.</summary>
    public TextKind? Kind { get => settings.Get<TextKind?>(); set => settings.Set(value, Native.tw_request_set_kind); }

    /// <summary>How the translation addresses its reader.</summary>
    public Formality? Formality
    {
        get => settings.Get<Formality?>();
        set => settings.Set(value, Native.tw_request_set_formality);
    }

    /// <summary>The most characters that the translation should have. One that does not fit gets a warning.</summary>
    public int? MaxLength { get => settings.Get<int?>(); set => settings.Set(value, Native.tw_request_set_max_length); }

    /// <summary>What the model reads before the text, such as the sentence before. It is not returned.</summary>
    public string? Context { get => settings.Get<string>(); set => settings.Set(value, Native.tw_request_set_context); }

    /// <summary>How terms are brought in.</summary>
    public Method? Method { get => settings.Get<Method?>(); set => settings.Set(value, Native.tw_request_set_method); }

    /// <summary>How many hypotheses the search keeps, from 1 to 64. The default is 5.</summary>
    public int? Beam { get => settings.Get<int?>(); set => settings.Set(value, Native.tw_request_set_beam); }

    /// <summary>How many different translations to return, from 1 to 64.</summary>
    public int? NBest { get => settings.Get<int?>(); set => settings.Set(value, Native.tw_request_set_n_best); }

    /// <summary>How the text is divided.</summary>
    public Split? Split { get => settings.Get<Split?>(); set => settings.Set(value, Native.tw_request_set_split); }

    /// <summary>Which targets take the form that their sentence needs.</summary>
    public Inflect? Inflect
    {
        get => settings.Get<Inflect?>();
        set => settings.Set(value, Native.tw_request_set_inflect);
    }

    /// <summary>The kind of inline markup in the text.</summary>
    public Markup? Markup { get => settings.Get<Markup?>(); set => settings.Set(value, Native.tw_request_set_markup); }

    /// <summary>What the program does with the message.</summary>
    public MessageFormat? MessageFormat
    {
        get => settings.Get<MessageFormat?>();
        set => settings.Set(value, Native.tw_request_set_message_format);
    }

    /// <summary>Whether to return word links too.</summary>
    public bool? Alignment
    {
        get => settings.Get<bool?>();
        set => settings.Set(value, Native.tw_request_set_alignment);
    }

    /// <summary>After this time the call fails with <see cref="Status.TimedOut"/>.</summary>
    public TimeSpan? Timeout { get => settings.Get<TimeSpan?>(); set => settings.Set(value, SetTimeout); }

    /// <summary><paramref name="source"/> is null for a file.</summary>
    internal tw_request ToNative(Call call, Offsets? source)
    {
        tw_request request = settings.ApplyTo(call.Scope.Own(Native.tw_request_new(from, to, "")));
        if (source is not null)
        {
            Native.tw_request_set_text(request, source.Text);
        }
        AddEach(Terms, term => term.AddTo(request, call.Scope, source));
        AddEach(Glossaries, glossary => Native.tw_request_add_glossary(request, glossary.Handle));
        AddEach(Memories, memory => Native.tw_request_add_memory(request, memory.Handle));
        AddEach(Forbid, word => Native.tw_request_forbid(request, word));
        AddEach(Keep, pattern => Native.tw_request_keep(request, pattern));
        call.Attach(request, Progress);
        return request;
    }

    private static void AddEach<T>(IList<T> items, Action<T> add) where T : class
    {
        foreach (T item in items)
        {
            add(Ffi.Given(item, typeof(T).Name));
        }
    }

    private static void SetTimeout(tw_request request, TimeSpan timeout)
    {
        if (timeout != System.Threading.Timeout.InfiniteTimeSpan)
        {
            Native.tw_request_set_timeout(request, (long)Math.Ceiling(timeout.TotalMilliseconds));
        }
    }
}
