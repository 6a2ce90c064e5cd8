namespace Termweave.Tests;

internal static class StoppingTests
{
    private const int Sentences = 400;

    private static Request Long() =>
        German(string.Join(" ", Enumerable.Range(0, Sentences).Select(number => $"The pump number {number} stops.")));

    private static LocalizationFile AsLines(string text) =>
        new(System.Text.Encoding.UTF8.GetBytes(text.Replace(". ", ".\n")), FileFormat.Text);

    public static void ATokenStopsACallUnderWay()
    {
        Action<Request, CancellationToken>[] calls =
        [
            (request, token) => Shared.Translate(request, token),
            (request, token) => Shared.TranslateBatch([request], token),
            (request, token) => Shared.TranslateFile(AsLines(request.Text), request, token),
        ];
        foreach (Action<Request, CancellationToken> call in calls)
        {
            using var source = new CancellationTokenSource();
            Request request = Long();
            int last = 0;
            request.Progress = (done, total) =>
            {
                Equal(Sentences, total);
                last = done;
                GC.Collect();
                source.Cancel();
            };
            Equal(source.Token,
                Throws<OperationCanceledException>(() => call(request, source.Token)).CancellationToken);
            True(last is > 0 and < Sentences / 4, last);
            Throws<OperationCanceledException>(() => call(German(), source.Token));
        }
    }

    public static void WhatACallbackThrowsEndsTheCall()
    {
        foreach (Request request in new[] { Long(), German() })
        {
            int calls = 0;
            request.Progress = (_, _) => throw new FormatException($"{++calls}");
            Throws<FormatException>(() => Shared.Translate(request));
            True(calls < Sentences / 4, calls);
        }
    }

    public static void DisposingLetsTheCallsUnderWayFinish()
    {
        Model model = NewModel();
        Glossary glossary = Glossary.FromTerms([new Term("pump", "Lenzer")], new GlossaryOptions("en", "de"));
        var request = new Request("en", "de", "It rains. It snows. The pump stops.") { Glossaries = { glossary } };
        request.Progress = (_, _) =>
        {
            model.Dispose();
            glossary.Dispose();
        };
        Contains("Lenzer", model.Translate(request).Text);
        Throws<ObjectDisposedException>(() => model.Translate(German()));
        Throws<ObjectDisposedException>(() => Shared.Translate(request));
    }

    public static void DisposedHandlesAreFreed()
    {
        static long Resident()
        {
            GC.Collect();
            using var process = System.Diagnostics.Process.GetCurrentProcess();
            return process.WorkingSet64;
        }

        var options = new MemoryOptions("en", "de") { Name = new string('x', 1 << 22) };
        long before = Resident();
        for (int round = 0; round < 100; round++)
        {
            TranslationMemory.Empty(options).Dispose();
            GC.Collect();
        }
        long grown = Resident() - before;
        True(before > 0 && grown < 100 << 20, grown);
    }
}
