//! Black-and-white pictures.

use std::ops::Range;

use crate::geometry::UnionFind;

#[derive(Debug, Clone)]
pub struct Mask {
    /// Columns and rows.
    pub size: [usize; 2],
    pub ink: Vec<bool>,
}

/// Some of a mask's ink.
#[derive(Debug, Clone)]
pub struct Blot {
    /// The columns and the rows of its box.
    pub spans: [Range<usize>; 2],
    /// Each run of ink: a row and its columns.
    pub runs: Vec<(usize, Range<usize>)>,
}

impl Mask {
    pub fn from_fn(size: [usize; 2], ink: impl Fn(usize, usize) -> bool) -> Self {
        Self {
            size,
            ink: (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))).map(|(x, y)| ink(x, y)).collect(),
        }
    }

    /// The mask with its ink spread by `radius` pixels, which closes the gaps between the dots of a letter.
    pub fn spread(&self, radius: usize) -> Self {
        let [width, height] = self.size;
        let mut ink = vec![false; self.ink.len()];
        for (row, run) in self.runs() {
            for row in row.saturating_sub(radius)..(row + radius + 1).min(height) {
                ink[row * width..][run.start.saturating_sub(radius)..(run.end + radius).min(width)].fill(true);
            }
        }
        Self { size: self.size, ink }
    }

    fn runs(&self) -> Vec<(usize, Range<usize>)> {
        let mut runs = Vec::new();
        for (row, pixels) in self.ink.chunks(self.size[0]).enumerate() {
            let mut start = 0;
            for run in pixels.chunk_by(|a, b| a == b) {
                runs.extend(run[0].then_some((row, start..start + run.len())));
                start += run.len();
            }
        }
        runs
    }

    /// Its connected patches of ink. Corners connect.
    pub fn blots(&self) -> Vec<Blot> {
        let runs = self.runs();
        let mut groups = UnionFind::new(runs.len());
        for (index, (row, run)) in runs.iter().enumerate() {
            let first = runs.partition_point(|(above, other)| (above + 1, other.end) < (*row, run.start));
            let touching = (first..index).take_while(|&at| runs[at].0 + 1 == *row && runs[at].1.start <= run.end);
            touching.for_each(|at| groups.union(at, index));
        }
        groups
            .into_sets()
            .into_iter()
            .map(|list| Blot::of(list.into_iter().map(|at| runs[at].clone()).collect()))
            .collect()
    }
}

impl Blot {
    pub fn of(runs: Vec<(usize, Range<usize>)>) -> Self {
        let around = |ranges: &mut dyn Iterator<Item = Range<usize>>| {
            ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        };
        let spans =
            [around(&mut runs.iter().map(|it| it.1.clone())), around(&mut runs.iter().map(|it| it.0..it.0 + 1))];
        Self { spans: spans.map(Option::unwrap_or_default), runs }
    }

    pub fn width(&self) -> usize {
        self.spans[0].len()
    }

    pub fn height(&self) -> usize {
        self.spans[1].len()
    }

    /// The share of its box that is ink.
    pub fn fill(&self) -> f64 {
        self.runs.iter().map(|(_, run)| run.len()).sum::<usize>() as f64 / (self.width() * self.height()).max(1) as f64
    }

    /// The share of the smaller of two blots that lies level with the other: across (0) or down (1).
    pub fn overlap(&self, other: &Self, axis: usize) -> f64 {
        let (a, b) = (&self.spans[axis], &other.spans[axis]);
        a.end.min(b.end).saturating_sub(a.start.max(b.start)) as f64 / a.len().min(b.len()).max(1) as f64
    }
}
