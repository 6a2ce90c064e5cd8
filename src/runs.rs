//! Splitting work into runs of a bounded size.

/// Runs of `items` whose sizes add up to `most` at most. A larger item is a run of its own.
pub fn up_to<T>(most: usize, mut items: &[T], size: impl Fn(&T) -> usize) -> impl Iterator<Item = &[T]> {
    std::iter::from_fn(move || {
        let mut sum = 0;
        let fitting = items.iter().take_while(|item| {
            sum += size(item);
            sum <= most
        });
        let count = fitting.count();
        items.split_off(..count.max(1))
    })
}
