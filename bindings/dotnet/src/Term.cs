namespace Termweave;

/// <summary>
/// A source word or phrase, and the targets among which the model chooses. Without any, it is copied.
/// </summary>
public sealed class Term(string source, params Target[] targets)
{
    private readonly Settings<tw_term> settings = new();

    /// <summary>Pins it to the occurrence at this span of the request's text.</summary>
    public TextSpan? SourceSpan { get; set; }

    /// <summary>The id that the report gives back.</summary>
    public string? Id { get => settings.Get<string>(); set => settings.Set(value, Native.tw_term_set_id); }

    /// <summary>Whether case matters in the source. By default it does only in acronyms.</summary>
    public bool? CaseSensitive
    {
        get => settings.Get<bool?>();
        set => settings.Set(value, Native.tw_term_set_case_sensitive);
    }

    /// <summary>
    /// Whether inflected forms of the source match. By default they do in a glossary or with grammar.
    /// </summary>
    public bool? Stemmed { get => settings.Get<bool?>(); set => settings.Set(value, Native.tw_term_set_stemmed); }

    /// <summary>Whether it is required, the default, or preferred, which the model may decline.</summary>
    public bool? Required { get => settings.Get<bool?>(); set => settings.Set(value, Native.tw_term_set_required); }

    /// <summary>The word class of the source and of all targets. By default it is guessed.</summary>
    public PartOfSpeech? PartOfSpeech
    {
        get => settings.Get<PartOfSpeech?>();
        set => settings.Set(value, Native.tw_term_set_part_of_speech);
    }

    internal void AddTo(tw_request request, Scope scope, Offsets? text)
    {
        if (targets?.Length == 1 && targets[0] is { IsPlain: true } only && settings.IsEmpty && SourceSpan is null)
        {
            Native.tw_request_add_term(request, source, only.Text);
        }
        else
        {
            Native.tw_request_add_entry(request, ToNative(scope, text));
        }
    }

    /// <summary><paramref name="text"/> is null in a glossary and for a file.</summary>
    internal tw_term ToNative(Scope scope, Offsets? text)
    {
        Target[] given = [.. Ffi.Given(targets, nameof(targets)).Select(target => Ffi.Given(target, nameof(target)))];
        tw_term term = scope.Own(
            given.Length == 0 ? Native.tw_term_new_untranslated(source) : Native.tw_term_new(source, given[0].Text));
        for (int index = 0; index < given.Length; index++)
        {
            if (index > 0)
            {
                Native.tw_term_add_target(term, given[index].Text);
            }
            given[index].ApplyTo(term);
        }
        if (SourceSpan is TextSpan span)
        {
            Offsets offsets = text
                ?? throw Ffi.Invalid($"`{source}` has a source span, but no one text that it could be in");
            Native.tw_term_set_source_span(term, offsets.Bytes(span));
        }
        return settings.ApplyTo(term);
    }
}
