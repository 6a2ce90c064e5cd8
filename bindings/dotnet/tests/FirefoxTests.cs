namespace Termweave.Tests;

internal static class FirefoxTests
{
    public static void TranslatesThereAndBackWithATerm()
    {
        string portuguese = Translate("en", "pt", "Clean the window now.", new Term("window", "escotilha"));
        True(portuguese.Contains("escotilha agora"));
        True(Translate("pt", "en", portuguese, new Term("escotilha", "porthole")).Contains("the porthole "));
    }

    private static string Translate(string from, string to, string text, Term term)
    {
        using Model model = Model.Load(Path.Combine(Given("FIREFOX"), from + to), new ModelOptions());
        return model.Translate(new Request(from, to, text) { Terms = { term } }).Text;
    }
}
