namespace Termweave.Tests;

internal static class PackageTests
{
    public static void EightThreadsWithAGlossaryGetWhatTheCommandDoes()
    {
        string[] sources = File.ReadAllLines(Path.Combine(Given("DATA"), "sentences.en"));
        string[] expected = File.ReadAllLines(Scratch("command.de"));
        Contains("Gremium", string.Concat(expected));
        using Glossary glossary = Glossary.FromFile(Scratch("terms.tsv"), new GlossaryOptions("en", "de"));
        using var together = new Barrier(8);

        void TranslateFour(int thread)
        {
            together.SignalAndWait();
            foreach (int index in Enumerable.Range(2 * thread, 4).Select(index => index % sources.Length))
            {
                var request = new Request("en", "de", sources[index]) { Glossaries = { glossary } };
                Equal(expected[index], Shared.Translate(request).Text);
            }
        }

        Task.WaitAll([.. Enumerable.Range(0, 8).Select(thread =>
            Task.Factory.StartNew(() => TranslateFour(thread), TaskCreationOptions.LongRunning))]);
    }

    public static void TheAssemblyAndTheLibraryAreOfOneRelease()
    {
        Equal(typeof(Model).Assembly.GetName().Version!.ToString(3), Library.Version.Split('-')[0]);
        Equal(1, Library.AbiVersion);
    }

    public static void ALoggerOutlivesACollectionAndMayThrow()
    {
        Model.Import(Path.Combine(Given("DATA"), "families", "marian"), Scratch("marian"));
        var options = new ModelOptions
        {
            Precision = Precision.F32, Exact = true, DeviceId = 0, DeviceMemoryLimit = 1L << 33,
        };
        List<LogLevel> levels = [];
        Library.SetLogger((level, message) =>
        {
            levels.Add(level);
            throw new InvalidOperationException(message);
        });
        GC.Collect();
        using Model model = Model.Load(Scratch("marian"), options);
        Equal((Device.Cpu, Precision.F32), (model.Device, model.Precision));
        True(levels.Contains(LogLevel.Info));

        Library.SetLogger(null);
        levels.Clear();
        Model.Load(Scratch("marian"), options).Dispose();
        Equal(0, levels.Count);
    }
}
