//! Which candidate of an n-best list is the best at each step along a line through weight space.

/// A candidate's score as a function of the step.
#[derive(Clone, Copy)]
pub struct Line {
    slope: f64,
    offset: f64,
    pub candidate: usize,
}

impl Line {
    /// Whether it is everywhere below one of two lines, whose slopes enclose its own.
    fn is_below(self, flatter: Self, steeper: Self) -> bool {
        (self.offset - flatter.offset) * (steeper.slope - flatter.slope)
            < (steeper.offset - flatter.offset) * (self.slope - flatter.slope)
    }
}

/// The lines that are highest somewhere, from left to right, each with the step from which it is.
pub fn upper_envelope(slopes: &[f64], offsets: &[f64]) -> Vec<(f64, Line)> {
    let mut lines = contenders(slopes, offsets);
    lines.sort_by(|a, b| a.slope.total_cmp(&b.slope));
    let mut envelope: Vec<(f64, Line)> = Vec::new();
    'lines: for line in lines {
        while let Some(&(since, top)) = envelope.last() {
            if line.slope > top.slope {
                let crossing = (top.offset - line.offset) / (line.slope - top.slope);
                if crossing > since {
                    envelope.push((crossing, line));
                    continue 'lines;
                }
            } else if line.offset <= top.offset {
                continue 'lines;
            }
            envelope.pop();
        }
        envelope.push((f64::NEG_INFINITY, line));
    }
    envelope
}

/// Drops most lines before they are sorted: those that the flattest, the steepest and the highest one hide.
fn contenders(slopes: &[f64], offsets: &[f64]) -> Vec<Line> {
    let line = |(candidate, (&slope, &offset))| Line { slope, offset, candidate };
    let lines = slopes.iter().zip(offsets).enumerate().map(line);
    let Some(first) = lines.clone().next() else { return Vec::new() };
    let [mut flattest, mut steepest, mut highest] = [first; 3];
    for line in lines.clone() {
        flattest = if line.slope < flattest.slope { line } else { flattest };
        steepest = if line.slope > steepest.slope { line } else { steepest };
        highest = if line.offset > highest.offset { line } else { highest };
    }
    // The test for the other side of the highest line's slope holds by itself, since no offset is higher.
    lines.filter(|line| !(line.is_below(flattest, highest) & line.is_below(highest, steepest))).collect()
}
