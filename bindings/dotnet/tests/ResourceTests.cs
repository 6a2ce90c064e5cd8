using static System.Text.Encoding;

namespace Termweave.Tests;

/// <summary>Glossaries, memories and localization files.</summary>
internal static class ResourceTests
{
    public static void AGlossaryCountsWhatItLeavesOut()
    {
        var options = new GlossaryOptions("en", "de")
        {
            Name = "plant", Encoding = "utf-16", Separator = ";", ForbidDeprecated = true,
            CaseSensitive = false, Stemmed = true, Required = true,
        };
        using Glossary glossary =
            Glossary.FromBytes(Unicode.GetBytes("en;de\npump;Lenzer\npump;Lenzer\nvalve;\n"), options);
        Equal((1, 1, 1, 0, 1),
            (glossary.Pairs, glossary.Duplicates, glossary.Skipped, glossary.Deprecated, glossary.Warnings.Count));
        TermReport report =
            Shared.Translate(new("en", "de", "The pumps stop.") { Glossaries = { glossary } }).Terms.Single();
        Equal((TermStatus.Applied, "Lenzer", "plant"), (report.Status, report.Target, report.Origin));
    }

    public static void AnAddedPairIsUsedAtOnceAndAfterSaving()
    {
        const string source = "😀 Open 12 valves.";
        using (TranslationMemory memory = TranslationMemory.Empty(new MemoryOptions("en", "de") { Name = "plant" }))
        {
            memory.Add("😀 Open 3 valves.", "😀 3 Hähne auf!", "7");
            Equal("😀 12 Hähne auf!", Shared.Translate(new("en", "de", source) { Memories = { memory } }).Text);
            memory.Save(Scratch("plant.jsonl"));
        }
        using TranslationMemory saved =
            TranslationMemory.FromFile(Scratch("plant.jsonl"), new MemoryOptions("en", "de"));
        MemoryMatch match = Shared.Translate(new("en", "de", source) { Memories = { saved } }).Matches.Single();
        Equal(("😀 Open 3 valves.", "😀 3 Hähne auf!", "plant", "7"),
            (match.Source, match.Target, match.Origin, match.Id));
        Equal((99, true, new TextSpan(0, source.Length)), (match.Score, match.IsReused, match.SourceSpan));
    }

    public static void AMemoryCountsWhatItLeavesOut()
    {
        var options = new MemoryOptions("en", "de") { Encoding = "utf-16" };
        using TranslationMemory memory =
            TranslationMemory.FromBytes(Unicode.GetBytes("door\tTür\nno target\n"), options);
        Equal((1, 1, 0, 1), (memory.Units, memory.Skipped, memory.Unapproved, memory.Warnings.Count));
        Fails(Status.Io, "nowhere",
            () => TranslationMemory.Empty(new MemoryOptions("en", "de") { Etm = "nowhere.etm" }));
    }

    public static void AFileGetsWhatItLacks()
    {
        File.WriteAllText(Scratch("messages.properties"), "old=Yes\nnew=The pump stops.\n");
        LocalizationFile file = LocalizationFile.Read(Scratch("messages.properties"));
        file.Translated = UTF8.GetBytes("old=Jawohl\n");
        var request = new Request("en", "de") { Terms = { new Term("pump", "Lenzer") } };
        FileResult result = Shared.TranslateFile(file, request);
        Equal("old Kept, new Translated", string.Join(", ", result.Units.Select(unit => $"{unit.Id} {unit.Status}")));
        Contains("old=Jawohl\n", UTF8.GetString(result.Bytes));
        Contains("Lenzer", UTF8.GetString(result.Bytes));
        var changed = new LocalizationFile(UTF8.GetBytes("old=Good morning."), FileFormat.Properties)
        {
            Translated = result.Bytes,
            Record = result.Record,
        };
        UnitReport stale = Shared.TranslateFile(changed, request).Units[0];
        Equal("Yes Jawohl", $"{stale.PreviousSource} {stale.PreviousText}");
        using TranslationMemory memory = TranslationMemory.Empty(new MemoryOptions("en", "de"));
        Equal(1, memory.AddFile(file));
        file.Overwrite = true;
        Equal(UnitStatus.Translated, Shared.TranslateFile(file, request).Units[0].Status);
    }

    public static void AFileOverTheLimitIsRefusedByItsSize()
    {
        using (FileStream sparse = File.Create(Scratch("large.po")))
        {
            sparse.SetLength((1L << 30) + 1);
        }
        Fails(Status.LimitExceeded, "large.po is larger", () => LocalizationFile.Read(Scratch("large.po")));
    }

    public static void ACheckNeedsNoModelButAFixDoes()
    {
        var file = new LocalizationFile(UTF8.GetBytes("{\"a\": \"😀 Open the valve.\"}"), FileFormat.Json)
        {
            Translated = Unicode.GetBytes("\ufeff{\n\"a\": \"😀 Öffne den Hahn.\"}"),
        };
        var request = new Request("en", "de") { Terms = { new Term("valve", "Ventil") } };
        UnitReport unit = file.Check(request).Units.Single();
        Finding finding = unit.Translation.Findings.Single();
        Equal((2, "term_missing", "valve"), (unit.Line, finding.Code, finding.SourceSpan.Of(unit.Source)));
        file.Fix = true;
        Contains("Ventil", Unicode.GetString(file.Check(request, Shared).Bytes));
    }

    public static void AGuessedEncodingIsWarnedOf()
    {
        byte[] bytes = GetEncoding("iso-8859-1")
            .GetBytes("msgid \"Close the door.\"\nmsgstr \"Schließen Sie die Tür.\"\n");
        Equal(1, new LocalizationFile(bytes, FileFormat.Po).Check(new Request("en", "de")).Warnings.Count);
    }
}
