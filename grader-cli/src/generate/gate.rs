//! Decides whether another request may be sent: not after an interrupt or an error, nor past the limit on cost.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

pub struct Gate {
    /// Set by a signal.
    pub interrupted: Arc<AtomicBool>,
    closed: AtomicBool,
    /// In US dollars, as are all the costs here.
    pub limit: Option<f64>,
    account: Mutex<Account>,
}

#[derive(Clone, Copy, Default)]
pub struct Account {
    pub before: f64,
    /// Absent until a reply of this run has had a cost.
    pub now: Option<f64>,
    /// Whether a request was held back for want of money.
    pub exhausted: bool,
    dearest: f64,
    under_way: u32,
}

/// Leave to send one request.
pub struct Ticket<'a>(&'a Gate);

impl Gate {
    pub fn new(limit: Option<f64>, spent_before: f64) -> Self {
        let account = Mutex::new(Account { before: spent_before, ..Account::default() });
        Self { interrupted: Arc::default(), closed: AtomicBool::new(false), limit, account }
    }

    pub fn close(&self) {
        self.closed.store(true, Ordering::SeqCst);
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Ordering::SeqCst) || self.interrupted.load(Ordering::SeqCst)
    }

    pub fn account(&self) -> MutexGuard<'_, Account> {
        self.account.lock().expect("no worker panics")
    }

    /// A ticket, unless the requests under way may use up what is left. Each is expected to cost as much as the dearest
    /// so far, and they go singly until one has had a cost. So the limit is passed by about one request.
    pub fn admit(&self) -> Option<Ticket<'_>> {
        let mut account = self.account();
        if let Some(limit) = self.limit {
            let left = limit - account.total();
            if left <= 0.0 {
                account.exhausted = true;
                self.close();
            }
            let may_be_spent = account.now.is_none() || f64::from(account.under_way) * account.dearest >= left;
            if account.under_way > 0 && may_be_spent {
                return None;
            }
        }
        if self.is_closed() {
            return None;
        }
        account.under_way += 1;
        Some(Ticket(self))
    }
}

impl Account {
    pub fn total(&self) -> f64 {
        self.before + self.now.unwrap_or(0.0)
    }
}

impl Ticket<'_> {
    pub fn pay(&self, cost: f64) {
        let mut account = self.0.account();
        *account.now.get_or_insert(0.0) += cost;
        account.dearest = account.dearest.max(cost);
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.0.account().under_way -= 1;
    }
}
