// The worker for .NET. drivers.py says what it does.
using System.Text;
using Termweave;

const int Batch = 1024;

using Model model = Model.Load(args[0], new ModelOptions { Threads = 1 });
using Glossary terms = Glossary.FromFile(Path.Combine(args[1], "terms.tsv"), new("en", "pt"));
using Glossary glossary = Glossary.FromFile(Path.Combine(args[1], "glossary.tsv"), new("en", "pt"));
using TranslationMemory memory = TranslationMemory.FromFile(Path.Combine(args[1], "memory.tsv"), new("en", "pt"));

while (Console.ReadLine()?.Split(' ') is [string feature, string manner])
{
    string[][] rows = [.. File.ReadLines(Path.Combine(args[1], "rows.tsv")).Select(line => line.Split('\t'))];
    if (feature is "file" or "check" || manner == "singly")
    {
        Array.ForEach(rows, row => DoOne(feature, row));
    }
    else
    {
        var outcomes = rows.Select(row => RequestOf(feature, row)).Chunk(Batch).SelectMany(own => model.TranslateBatch(own));
        foreach (Outcome outcome in outcomes)
        {
            outcome.GetTranslation();
        }
    }
    Console.WriteLine(rows.Length);
}

object DoOne(string feature, string[] row) => feature switch
{
    "file" => model.TranslateFile(new(Encoding.UTF8.GetBytes(row[0]), FileFormat.Json), new("en", "pt")),
    "check" => new LocalizationFile(Encoding.UTF8.GetBytes(row[0]), FileFormat.Json)
    {
        Translated = Encoding.UTF8.GetBytes(row[1]),
    }.Check(new("en", "pt") { Glossaries = { terms } }),
    _ => model.Translate(RequestOf(feature, row)),
};

Request RequestOf(string feature, string[] row) => feature switch
{
    "terms" => new("en", "pt", row[0]) { Terms = { new Term(row[1], row[2]) } },
    "glossary" => new("en", "pt", row[0]) { Glossaries = { glossary } },
    "tags" => new("en", "pt", row[0]) { Markup = Markup.Xml },
    "memory" => new("en", "pt", row[0]) { Memories = { memory } },
    _ => new("en", "pt", row[0]),
};
