namespace Termweave;

/// <summary>A term's target with its grammar. What is not given is looked up or guessed.</summary>
public sealed class Target(string text)
{
    private readonly Settings<tw_term> settings = new();

    /// <summary>Its dictionary form.</summary>
    public string Text => text;

    /// <summary>Its other forms, by names such as <c>plural</c> and <c>genitive</c>.</summary>
    public IDictionary<string, string> Forms { get; } = new Dictionary<string, string>();

    /// <summary>Its grammatical gender.</summary>
    public Gender? Gender { get => settings.Get<Gender?>(); set => settings.Set(value, Native.tw_term_set_gender); }

    /// <summary>Whether it is itself a plural, as <c>Kosten</c> is.</summary>
    public bool? PluralOnly
    {
        get => settings.Get<bool?>();
        set => settings.Set(value, Native.tw_term_set_plural_only);
    }

    /// <summary>Whether it is always written as given, as a name is.</summary>
    public bool? Invariable { get => settings.Get<bool?>(); set => settings.Set(value, Native.tw_term_set_invariable); }

    internal bool IsPlain => settings.IsEmpty && Forms.Count == 0;

    /// <summary>A target without grammar.</summary>
    public static implicit operator Target(string text) => new(text);

    internal void ApplyTo(tw_term term)
    {
        settings.ApplyTo(term);
        foreach (KeyValuePair<string, string> form in Forms)
        {
            Native.tw_term_set_form(term, form.Key, form.Value);
        }
    }
}
