namespace Termweave.Tests;

internal static class FirefoxTests
{
    public static void TranslatesThereAndBackWithATerm()
    {
        string portuguese = Translate("en", "pt", "Clean the window now.", new Term("window", "escotilha"));
        True(portuguese.Contains("escotilha agora"));
        True(Translate("pt", "en", portuguese, new Term("escotilha", "porthole")).Contains("the porthole "));
    }

    public static void TwoModelsGoThroughEnglishWithAnAddressAndALimit()
    {
        using Model both = Model.LoadThroughEnglish(Path.Combine(Given("FIREFOX"), "pten"), Given("MODEL"));
        Translation found = both.Translate(
            new Request("pt", "de", "Você pode abrir a janela.") { Formality = Formality.Informal, MaxLength = 5 });
        True(found.Text.Contains("kannst"));
        Equal("too_long", found.Findings.Single().Code);
    }

    private static string Translate(string from, string to, string text, Term term)
    {
        using Model model = Model.Load(Path.Combine(Given("FIREFOX"), from + to), new ModelOptions());
        return model.Translate(new Request(from, to, text) { Terms = { term } }).Text;
    }
}
