//! The searches that are running: one for each tab, and a few in all.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;

use super::guards::HttpRejection;

/// How many tabs may search at once. A browser opens six connections, and play needs some too.
const MAX_SEARCHES: usize = 4;

/// Names a search. A tab numbers its own, since they may arrive out of order.
#[derive(Deserialize)]
pub struct SearchTicket {
    tab: String,
    serial: u64,
}

struct RunningSearch {
    serial: u64,
    stop: Arc<AtomicBool>,
}

/// The latest search of each tab that has one. Clones share the list.
#[derive(Clone, Default)]
pub struct SearchesByTab(Arc<Mutex<HashMap<String, RunningSearch>>>);

/// A search's place among [`SearchesByTab`], which it gives up when dropped.
pub struct SearchPermit {
    searches: SearchesByTab,
    tab: String,
    /// Set when the search is to answer at once.
    pub stop: Arc<AtomicBool>,
}

impl SearchesByTab {
    /// Makes room for a search. Of two from one tab, the earlier is stopped.
    pub fn admit(&self, ticket: SearchTicket) -> Result<SearchPermit, HttpRejection> {
        let SearchTicket { tab, serial } = ticket;
        let stop = Arc::new(AtomicBool::new(false));
        let mut tabs = self.lock();
        match tabs.get(&tab) {
            Some(later) if later.serial >= serial => stop.store(true, Ordering::Relaxed),
            None if tabs.len() >= MAX_SEARCHES => {
                return Err(HttpRejection::TooManySearches(MAX_SEARCHES));
            }
            _ => {
                let running = RunningSearch { serial, stop: stop.clone() };
                if let Some(earlier) = tabs.insert(tab.clone(), running) {
                    earlier.stop.store(true, Ordering::Relaxed);
                }
            }
        }
        Ok(SearchPermit { searches: self.clone(), tab, stop })
    }

    /// Has a search answer now, if it is still running.
    pub fn stop(&self, ticket: &SearchTicket) {
        if let Some(running) = self.lock().get(&ticket.tab)
            && running.serial == ticket.serial
        {
            running.stop.store(true, Ordering::Relaxed);
        }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, RunningSearch>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for SearchPermit {
    fn drop(&mut self) {
        let mut tabs = self.searches.lock();
        if tabs.get(&self.tab).is_some_and(|latest| Arc::ptr_eq(&latest.stop, &self.stop)) {
            tabs.remove(&self.tab);
        }
    }
}
