//! Wuzi's `api` as a WebAssembly module. Requests and events cross as JSON text, and the scripts in
//! `package` run the module in workers.

use std::panic;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde_json::json;
use wasm_bindgen::prelude::*;
use wuzi::api::{Api, ApiEvent, ApiRequest};
use wuzi::engine::{Engine, Settings, Weights, bench};

#[wasm_bindgen]
extern "C" {
    /// Whatever is told the events of a request. A refusal comes with its words in English.
    #[wasm_bindgen(typescript_type = "{ report(event: string, refusal?: string): void }")]
    pub type EventListener;

    #[wasm_bindgen(method)]
    fn report(this: &EventListener, event: &str, refusal: Option<String>);
}

/// How a request is carried out.
#[wasm_bindgen]
pub enum Manner {
    /// With its progress.
    Reporting = "reporting",
    /// With no progress, which takes time to explain.
    Quiet = "quiet",
    /// As a search that has been stopped already, for the quickest answer there is.
    Stopped = "stopped",
}

/// Answers the requests of one worker.
#[wasm_bindgen]
pub struct Core {
    api: Api,
}

#[wasm_bindgen]
impl Core {
    /// A core with no weights yet. WebAssembly has no randomness of its own, so `entropy` is all
    /// that keeps unseeded games from repeating.
    #[wasm_bindgen(constructor)]
    pub fn new(hash_bytes: usize, seed: Option<u64>, entropy: u64) -> Self {
        // A panic would otherwise be a trap with no message.
        panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        fastrand::seed(entropy);
        Self { api: Api::new(Settings { hash_bytes, seed, ..Settings::default() }) }
    }

    /// Takes a rule's file of weights.
    #[wasm_bindgen(js_name = addWeights)]
    pub fn add_weights(&mut self, file: &[u8]) -> Result<(), JsError> {
        self.api.add_weights(Arc::new(Weights::from_bytes(file)?));
        Ok(())
    }

    /// Carries out a request, and reports its answer.
    ///
    /// If the request needs weights that the core lacks, this returns the name of their rule
    /// instead, and reports nothing.
    pub fn answer(&mut self, request: &str, manner: Manner, to: &EventListener) -> Option<String> {
        let request = ApiRequest::from_json(serde_json::from_str(request).unwrap_or_default());
        if let Some(rule) = request.as_ref().ok().and_then(|it| self.api.missing_weights(it)) {
            return Some(rule.to_string());
        }
        let stop = AtomicBool::new(matches!(manner, Manner::Stopped));
        let progress = &mut |news| to.report(&ApiEvent::Progress(news).to_json(), None);
        let answer = request.and_then(|request| match manner {
            Manner::Reporting => self.api.answer(&request, &stop, progress),
            _ => self.api.answer_quietly(&request, &stop),
        });
        let refusal = answer.as_ref().err().map(ToString::to_string);
        to.report(&ApiEvent::from(answer).to_json(), refusal);
        None
    }

    /// Does the searches of `pbrain-wuzi bench`, which need the weights of every rule.
    pub fn bench(&self, depth: u32) -> String {
        let mut engine =
            Engine::new(Settings { hash_bytes: 16 << 20, ..self.api.settings().clone() });
        let (pace, signature) = bench::search(&mut engine, depth);
        let signature = format!("{signature:08x}");
        json!({ "nodes": pace.count, "speed": pace.per_second(), "signature": signature })
            .to_string()
    }
}
