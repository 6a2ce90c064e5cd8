using System.Runtime.CompilerServices;

namespace Termweave;

/// <summary>The options that have been set, each with the function that sets it on a handle. Null unsets one.</summary>
internal sealed class Settings<THandle> where THandle : Handle
{
    private readonly Dictionary<string, (object? Value, Action<THandle>? Apply)> byName = [];

    public bool IsEmpty => byName.Count == 0;

    public T? Get<T>([CallerMemberName] string name = "") =>
        byName.TryGetValue(name, out var set) ? (T?)set.Value : default;

    public void Set<T>(T? value, Action<THandle, T> setter, [CallerMemberName] string name = "") where T : struct =>
        byName[name] = (value, value is T given ? handle => setter(handle, given) : null);

    public void Set(string? value, Action<THandle, string> setter, [CallerMemberName] string name = "") =>
        byName[name] = (value, value is null ? null : handle => setter(handle, value));

    public THandle ApplyTo(THandle handle)
    {
        foreach (var set in byName.Values)
        {
            set.Apply?.Invoke(handle);
        }
        return handle;
    }
}
