namespace Termweave;

/// <summary>Something that a reader should check in a translation.</summary>
public sealed class Finding
{
    internal Finding(tw_translation result, int index, Offsets source, Offsets target)
    {
        Code = Native.tw_translation_warning_code(result, index);
        Message = Native.tw_translation_warning(result, index);
        SourceSpan = source.Units(Native.tw_translation_warning_source_span(result, index));
        TargetSpan = target.Units(Native.tw_translation_warning_target_span(result, index));
    }

    /// <summary>
    /// What it is about, such as <c>omitted</c>. Codes never change, but later releases may add some.
    /// </summary>
    public string Code { get; }

    /// <summary>The same in plain words.</summary>
    public string Message { get; }

    /// <summary>Where it is in the source.</summary>
    public TextSpan SourceSpan { get; }

    /// <summary>Where it is in the translation.</summary>
    public TextSpan TargetSpan { get; }
}
