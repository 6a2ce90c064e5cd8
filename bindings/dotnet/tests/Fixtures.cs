namespace Termweave.Tests;

internal static class Fixtures
{
    public static Model Shared { get; } = NewModel();

    public static string Given(string name) =>
        Environment.GetEnvironmentVariable($"TEST_{name}")
            ?? throw new InvalidOperationException("run `make test-dotnet`");

    /// <summary>A new path in the folder that test_installed.sh removes.</summary>
    public static string Scratch(string name) => Path.Combine(Given("SCRATCH"), name);

    /// <summary>It takes one sentence at a time, so that a progress callback knows how far a call has come.</summary>
    public static Model NewModel() =>
        Model.Load(Given("MODEL"), new ModelOptions { Device = Device.Cpu, Threads = 1, BatchSize = 1 });

    public static Request German(string text = "The pump stops.") => new("en", "de", text);
}
