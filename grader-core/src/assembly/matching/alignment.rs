//! Finds the proper rigid motion that puts most submitted parts in their places, from any starting pose.
//!
//! Any one part that is right gives the whole motion, so motions are guessed from single parts and put to the vote. No
//! average is taken over parts that are wrong: when most are exact, their error comes out as zero.

use rustc_hash::FxHashSet;

use super::guesses;
use super::voters::middle;
pub(crate) use super::voters::{Aligner, Piece};
use crate::geometry::{Aabb, Mat3, Rigid, Vec3};
use crate::threads;

/// A part this near its place, in millimetres, is exactly there.
const EXACT_MM: f64 = 0.01;

/// How many parts vote on every guess. All of them vote on the finalists.
const VOTERS: usize = 128;
const FINALISTS: usize = 8;

/// How good a motion is. Earlier fields count first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Votes {
    /// As `weight`, of the exact parts alone, if they are half or more.
    exact_majority: usize,
    /// Two for each part in its place, and one more if it also faces the right way.
    weight: usize,
    exact: usize,
    placed: usize,
}

impl<'a> Aligner<'a> {
    /// The motion from the submission's frame to the reference's.
    pub fn solve(&self) -> Rigid {
        let is_perfect = |votes: Votes| votes.exact_majority == 3 * self.possible;
        if is_perfect(self.votes(&Rigid::IDENTITY, &self.submitted)) {
            return Rigid::IDENTITY;
        }
        let mut guesses = vec![Rigid::IDENTITY, self.centred(Mat3::identity())];
        guesses.extend(guesses::from_single_parts(self));
        let (mut votes, mut best) = self.elect(&guesses);
        if 2 * votes.placed <= self.possible {
            guesses.extend(guesses::from_neighbours(self));
            (votes, best) = self.elect(&guesses);
        }
        if 2 * votes.placed >= self.possible || votes.placed >= (self.possible / 20).max(3) {
            return best;
        }
        // Next to nothing is in place, so one part's luck must not set the frame. The nearest overall fit does.
        let mut rotations: Vec<(usize, Mat3)> = Vec::new();
        for guess in &guesses {
            match rotations.iter().position(|known| known.1.dot(&guess.rotation) > 3.0 - 1e-4) {
                Some(known) => rotations[known].0 += 1,
                None if rotations.len() < 256 => rotations.push((1, guess.rotation)),
                None => {}
            }
        }
        rotations[1..].sort_by_key(|known| std::cmp::Reverse(known.0));
        let overall = rotations.iter().take(32).map(|&(_, rotation)| self.centred(rotation));
        overall.min_by_key(|motion| self.remoteness(motion, &self.voters())).unwrap_or(best)
    }

    /// The place that a motion puts a part exactly in, facing the right way.
    pub fn seat(&self, motion: &Rigid, piece: &Piece) -> Option<usize> {
        let (place, _) = self.places.contains_key(&piece.group).then(|| self.nearest(motion, piece, EXACT_MM))??;
        (self.closeness(motion, piece, place) >= self.least_cosine).then_some(place)
    }

    /// The most parts that any motion found from their centres alone puts in place.
    pub fn most_centres_placed(&self) -> usize {
        let mut guesses = vec![self.centred(Mat3::identity())];
        guesses.extend(guesses::from_neighbours(self));
        self.elect(&guesses).0.placed
    }

    /// The motion with this rotation that brings the means of the centres together.
    fn centred(&self, rotation: Mat3) -> Rigid {
        Rigid { rotation, translation: middle(self.reference) - rotation * middle(&self.submitted) }
    }

    /// The outermost parts, which notice a wrong motion first, and an even choice of the rest.
    fn voters(&self) -> Vec<Piece<'a>> {
        let (mut pieces, middle) = (self.submitted.clone(), middle(&self.submitted));
        if pieces.len() > VOTERS {
            pieces.sort_by(|a, b| (b.centre - middle).norm().total_cmp(&(a.centre - middle).norm()));
            let rest = pieces.split_off(VOTERS / 4);
            pieces.extend(rest.iter().step_by(rest.len().div_ceil(VOTERS * 3 / 4)));
        }
        pieces
    }

    fn elect(&self, guesses: &[Rigid]) -> (Votes, Rigid) {
        let (voters, mut seen) = (self.voters(), FxHashSet::default());
        let distinct: Vec<&Rigid> = guesses.iter().filter(|guess| seen.insert(guess.rounded())).collect();
        let mut ranked: Vec<(Votes, &Rigid)> = threads::map(distinct, |guess| (self.votes(guess, &voters), guess));
        ranked.sort_by_key(|(votes, _)| std::cmp::Reverse(*votes));
        // Nothing beats a guess that has every part exact, and a regular lattice offers dozens that are as good.
        let whole = |&(_, guess): &(Votes, &Rigid)| Some((self.votes(guess, &self.submitted), *guess));
        if let Some(perfect) = ranked
            .first()
            .filter(|_| self.submitted.len() > VOTERS)
            .and_then(whole)
            .filter(|found| found.0.exact_majority == 3 * self.possible)
        {
            return perfect;
        }
        // Guesses that tie with the best all stay, so that the order of the parts does not choose among them.
        let tied = ranked.iter().take_while(|(votes, _)| *votes == ranked[0].0).count();
        ranked.truncate(tied.clamp(FINALISTS, 8 * FINALISTS));
        let finalists: Vec<(Votes, Rigid)> = threads::flat_map(&ranked, |(_, guess)| self.refits(guess));
        let best = finalists.iter().map(|finalist| finalist.0).max().unwrap_or_default();
        let from_rest = |motion: &Rigid| {
            (
                ((motion.rotation - Mat3::identity()).norm() * 1e3).round() as i64,
                (motion.translation.norm() * 1e3).round() as i64,
            )
        };
        let winners = finalists.into_iter().filter(|finalist| finalist.0 == best);
        winners
            .min_by_key(|(_, motion)| (self.remoteness(motion, &self.submitted), from_rest(motion)))
            .unwrap_or((best, Rigid::IDENTITY))
    }

    /// A guess, and least-squares fits to the parts nearest their places, ever more strictly chosen.
    fn refits(&self, guess: &Rigid) -> Vec<(Votes, Rigid)> {
        let mut fits = vec![(self.votes(guess, &self.submitted), *guess)];
        let mut radius = f64::INFINITY;
        while let (votes, motion) = fits[fits.len() - 1]
            && fits.len() < 6
            && votes.exact_majority < 3 * self.possible
        {
            let near = |piece: &Piece| {
                self.nearest(&motion, piece, radius)
                    .map(|(place, distance)| (distance, (piece.centre, self.reference[place].centre)))
            };
            let mut pairs: Vec<_> = self.submitted.iter().filter_map(near).collect();
            pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
            let Some(median) = pairs.get(pairs.len() / 2).map(|pair| pair.0) else { break };
            radius = (2.0 * median).max(EXACT_MM);
            let mut pairs: Vec<_> = pairs.into_iter().filter(|pair| pair.0 <= radius).map(|pair| pair.1).collect();
            // Parts in a row say nothing about a turn along it. These points, of next to no weight, keep the guess's.
            let count = pairs.len() as f64;
            let (from, to) = pairs
                .iter()
                .fold((Vec3::zeros(), Vec3::zeros()), |sums, pair| (sums.0 + pair.0 / count, sums.1 + pair.1 / count));
            let nudges = (0..6).map(|index| {
                Vec3::ith(index / 2, if index % 2 == 0 { 1.0 } else { -1.0 }) * (10.0 * radius).min(self.reach)
            });
            pairs.extend(nudges.map(|nudge| (from + nudge, to + motion.rotation * nudge)));
            let fit = Rigid::fit(&pairs);
            fits.push((self.votes(&fit, &self.submitted), fit));
        }
        fits
    }

    /// The nearest place for a part, and how far it is, if under `limit`.
    fn nearest(&self, motion: &Rigid, piece: &Piece, limit: f64) -> Option<(usize, f64)> {
        let (places, moved) = (&self.places[&piece.group], motion.apply(&piece.centre));
        let (spot, squared) = (Aabb { min: moved, max: moved }, |member: usize| {
            (self.reference[places.members[member]].centre - moved).norm_squared()
        });
        let (member, squared) = places.tree.least(limit * limit, |bounds| bounds.gap_squared(&spot), squared)?;
        Some((places.members[member], squared.sqrt()))
    }

    fn closeness(&self, motion: &Rigid, piece: &Piece, place: usize) -> f64 {
        piece.symmetry.closeness(&(self.reference[place].rotation.transpose() * motion.rotation * piece.rotation))
    }

    fn votes(&self, motion: &Rigid, voters: &[Piece]) -> Votes {
        let vote = |piece: &Piece| {
            let (place, distance) = self.nearest(motion, piece, self.reach)?;
            Some((place, distance > EXACT_MM, self.closeness(motion, piece, place) < self.least_cosine))
        };
        let mut ballots: Vec<_> = voters.iter().filter_map(vote).collect();
        ballots.sort();
        ballots.dedup_by_key(|ballot| ballot.0);
        let mut votes = Votes::default();
        for (_, off, turned) in ballots {
            let weight = 3 - usize::from(turned);
            (votes.placed, votes.weight) = (votes.placed + 1, votes.weight + weight);
            if !off {
                (votes.exact, votes.exact_majority) = (votes.exact + 1, votes.exact_majority + weight);
            }
        }
        if 2 * votes.exact < self.possible.min(voters.len()) {
            votes.exact_majority = 0;
        }
        votes
    }

    /// The mean distance of parts from their nearest places, in tenths of a micrometre, with a little for facing wrongly.
    fn remoteness(&self, motion: &Rigid, pieces: &[Piece]) -> i64 {
        let each = pieces.iter().filter_map(|piece| {
            self.nearest(motion, piece, f64::INFINITY)
                .map(|(place, distance)| distance + 1.0 - self.closeness(motion, piece, place))
        });
        (each.sum::<f64>() / pieces.len().max(1) as f64 * 1e4).round() as i64
    }
}
