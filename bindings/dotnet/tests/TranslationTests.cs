namespace Termweave.Tests;

internal static class TranslationTests
{
    public static void SpansCountUtf16Units()
    {
        const string source = "😀 Größe: the pump stops when the relief valve opens.";
        Translation translation = Shared.Translate(new Request("en", "de", source)
        {
            Terms = { new Term("relief valve", "Überdruckventil"), new Term("gasket", "Dichtung") },
            Alignment = true,
            NBest = 2,
        });
        Equal(2, translation.NBest.Select(hypothesis => hypothesis.Text).Distinct().Count());
        foreach (Hypothesis hypothesis in translation.NBest)
        {
            (TermReport applied, TermReport absent) = (hypothesis.Terms[0], hypothesis.Terms[1]);
            Equal("relief valve", applied.SourceSpan?.Of(source));
            Equal("Überdruckventil", applied.TargetSpan?.Of(hypothesis.Text));
            True(absent is { Status: TermStatus.NotInSource, SourceSpan: null, TargetSpan: null });
        }
        True(translation.Links.Any(link =>
            (link.Source.Of(source), link.Target.Of(translation.Text)) == ("pump", "Pumpe")));
        True(translation is { Score: < 0, Confidence: > 0 and <= 1 });
    }

    public static void AKindAContextAndAQualityReachTheLibrary()
    {
        string Read(TextKind kind) => Shared.Translate(new Request("en", "de", "Add attachment") { Kind = kind }).Text;
        True(Read(TextKind.Interface) != Read(TextKind.Prose));
        var informed = new Request("en", "de", "It is old.") { Context = "We have a house." };
        True(!Shared.Translate(informed).Text.Contains("Haus"));
        Fails(Status.Io, "t5-base", () => Model.LoadCached("en", "de", new ModelOptions { Quality = Quality.Balanced }));
    }

    public static void ATermIsPinnedByUtf16Units()
    {
        const string source = "😀 Open the valve and close the valve.";
        int start = source.LastIndexOf("valve", StringComparison.Ordinal);
        var term = new Term("valve", "Schieber")
        {
            SourceSpan = new TextSpan(start, start + 5), Id = "7", Required = true, CaseSensitive = true,
        };
        var request = new Request("en", "de", source) { Terms = { term } };
        TermReport report = Shared.Translate(request).Terms.Single();
        Equal((term.SourceSpan, "7", "request"), (report.SourceSpan, report.Id, report.Origin));
        term.SourceSpan = new TextSpan(1, 7);
        Fails(Status.InvalidArgument, "surrogate pair", () => Shared.Translate(request));
    }

    public static void ATermHasGrammarOrSeveralTargetsOrNone()
    {
        var noun = new Target("Blorp")
        {
            Gender = Gender.Neuter, Forms = { ["plural"] = "Blörper" }, PluralOnly = false, Invariable = false,
        };
        Request request = German("Check the valves of Rain Bird in the house.");
        request.Terms.Add(new Term("valve", noun) { PartOfSpeech = PartOfSpeech.Noun, Stemmed = true });
        request.Terms.Add(new Term("Rain Bird"));
        request.Terms.Add(new Term("house", "Bau", "Heim"));
        Translation translation = Shared.Translate(request);
        Equal(("Blörper", "Rain Bird"), (translation.Terms[0].Written, translation.Terms[1].Written));
        True(translation.Terms[2].Written is "Bau" or "Heim", translation.Text);
    }

    public static void OptionsReachTheLibraryAndCanBeUnset()
    {
        const string source = "The pump stops.";
        var request = new Request("en", "de", source)
        {
            Beam = 999, Split = Split.None, Inflect = Inflect.Never, MessageFormat = MessageFormat.Printf,
        };
        Equal((999, Split.None, null), (request.Beam, request.Split, request.Method));
        Throws<TermweaveException>(() => Shared.Translate(request));
        (request.Beam, request.Prefix, request.Timeout) = (null, "Diese ", Timeout.InfiniteTimeSpan);
        Contains("Diese ", Shared.Translate(request).Text);
        True(!Shared.Translate(new("en", "de", source) { Forbid = { "Pumpe" } }).Text.Split(' ').Contains("Pumpe"));
        Contains("pump", Shared.Translate(new("en", "de", source) { Keep = { "pu.p" } }).Text);
        Contains("<b>Pumpe</b>",
            Shared.Translate(new("en", "de", "The <b>pump</b> stops.") { Markup = Markup.Html }).Text);
        request = new Request("en", "de", source) { Terms = { new Term("pump", "Blorp") }, Method = Method.None };
        Equal(TermStatus.Unmet, Shared.Translate(request).Terms[0].Status);
    }

    public static void EachRequestOfABatchFailsAlone()
    {
        IReadOnlyList<Outcome> outcomes = Shared.TranslateBatch([German("\ud800"), new("en", "fi", "Hi."), German()]);
        Fails(Status.InvalidArgument, "surrogate", () => outcomes[0].GetTranslation());
        Equal(Status.Unsupported, outcomes[1].Failure?.Status);
        Equal(Shared.Translate(German()).Text, outcomes[2].GetTranslation().Text);
        Equal(0, Shared.TranslateBatch([]).Count);
    }

    public static void GivenTranslationsAreScoredAndAligned()
    {
        const string source = "😀 The door opens.", target = "😀 Die Tür öffnet sich.";
        Likelihood good = Shared.Score("en", "de", source, target);
        True(good.Tokens > 0
            && good.LogProbability > Shared.Score("en", "de", source, "😀 Der Hund isst sich.").LogProbability);
        True(Shared.Align("en", "de", source, target)
            .Any(link => (link.Source.Of(source), link.Target.Of(target)) == ("door", "Tür")));
        True(Shared.Align("en", "de", source, target, AlignMethod.AttInput, spacedWords: true)
            .Any(link => link.Target.Of(target) == "sich."));
    }

    public static void FailuresHaveTheirStatusAndCause()
    {
        Shared.CheckLanguages("en", "de");
        Fails(Status.Unsupported, "fi", () => Shared.CheckLanguages("en", "fi"));
        Fails(Status.Io, "nöwhere", () => Model.Load("nöwhere"));
        Fails(Status.InvalidArgument, "`beam` is -1", () => Shared.Translate(new("en", "de", "Hi.") { Beam = -1 }));
        Fails(Status.InvalidArgument, "99", () => Shared.Translate(new("en", "de", "Hi.") { Markup = (Markup)99 }));
        Fails(Status.TimedOut, "", () => Shared.Translate(new("en", "de", "Hi.") { Timeout = TimeSpan.Zero }));
        Equal("text", Throws<ArgumentNullException>(() => Shared.Translate(German(null!))).ParamName);
    }
}
