namespace Termweave;

/// <summary>
/// How a glossary is read. The language pair is picked from multilingual files. Null stands for the default.
/// </summary>
public sealed class GlossaryOptions(string from, string to)
{
    private readonly Settings<tw_glossary_options> settings = new();

    /// <summary>The origin in term reports. The default is the file's name.</summary>
    public string? Name
    {
        get => settings.Get<string>();
        set => settings.Set(value, Native.tw_glossary_options_set_name);
    }

    /// <summary>The file's encoding, such as <c>windows-1250</c>. By default it is detected.</summary>
    public string? Encoding
    {
        get => settings.Get<string>();
        set => settings.Set(value, Native.tw_glossary_options_set_encoding);
    }

    /// <summary>The one character that parts the cells of a table. By default it is detected.</summary>
    public string? Separator
    {
        get => settings.Get<string>();
        set => settings.Set(value, Native.tw_glossary_options_set_separator);
    }

    /// <summary>Whether deprecated targets are forbidden, and not just unused.</summary>
    public bool? ForbidDeprecated
    {
        get => settings.Get<bool?>();
        set => settings.Set(value, Native.tw_glossary_options_set_forbid_deprecated);
    }

    /// <summary>As <see cref="Term.CaseSensitive"/>, for entries that do not say.</summary>
    public bool? CaseSensitive
    {
        get => settings.Get<bool?>();
        set => settings.Set(value, Native.tw_glossary_options_set_case_sensitive);
    }

    /// <summary>As <see cref="Term.Stemmed"/>, for entries that do not say.</summary>
    public bool? Stemmed
    {
        get => settings.Get<bool?>();
        set => settings.Set(value, Native.tw_glossary_options_set_stemmed);
    }

    /// <summary>As <see cref="Term.Required"/>, for entries that do not say.</summary>
    public bool? Required
    {
        get => settings.Get<bool?>();
        set => settings.Set(value, Native.tw_glossary_options_set_required);
    }

    internal tw_glossary_options ToNative(Scope scope) =>
        settings.ApplyTo(scope.Own(Native.tw_glossary_options_new(from, to)));
}
