// Translates a sentence with a term, and prints the term report.
using Termweave;

if (args.Length != 1)
{
    Console.Error.WriteLine("usage: Translate MODEL_FOLDER");
    return 2;
}

using Model model = Model.Load(args[0]);
Translation translation = model.Translate(new Request("en", "de", "The pump stops when the relief valve opens.")
{
    Terms = { new Term("relief valve", "Überdruckventil") },
});
Console.WriteLine(translation.Text);
foreach (TermReport term in translation.Terms)
{
    if (term.TargetSpan is TextSpan span)
    {
        Console.WriteLine($"{term.Written} stands at {span.Start} to {span.End}");
    }
}
return 0;
