//! What Prometheus can ask for. No label holds anything that a client chooses.

use std::time::Duration;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Labels = Vec<(&'static str, String)>;

pub struct Metrics {
    requests: Family<Labels, Counter>,
    seconds: Family<Labels, Histogram, fn() -> Histogram>,
    pub characters: Counter,
    pub cancelled: Counter,
    pub waiting: Gauge,
    pub running: Gauge,
    pub batches: Histogram,
    pub model_loads: Counter,
    pub model_bytes: Gauge,
    registry: Registry,
}

fn added<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("termweave");
        let all = &mut registry;
        let durations: fn() -> Histogram = || Histogram::new(exponential_buckets(0.002, 2.0, 15));
        let seconds = Family::new_with_constructor(durations);
        let sizes = Histogram::new(exponential_buckets(1.0, 2.0, 8));
        Self {
            requests: added(all, "requests", "Answers by route and status", Family::default()),
            seconds: added(all, "request_seconds", "The time to an answer, by route", seconds),
            characters: added(all, "characters", "Characters that were translated", Counter::default()),
            cancelled: added(all, "cancelled", "Requests whose clients left", Counter::default()),
            waiting: added(all, "waiting_texts", "Texts in the queue", Gauge::default()),
            running: added(all, "running_texts", "Texts that are being translated", Gauge::default()),
            batches: added(all, "batch_texts", "Texts that were translated together", sizes),
            model_loads: added(all, "model_loads", "Loads of a model", Counter::default()),
            model_bytes: added(all, "model_bytes", "The budget that loaded models take", Gauge::default()),
            registry,
        }
    }

    pub fn count_answer(&self, route: &str, status: u16, took: Duration) {
        let mut labels = vec![("route", route.to_owned())];
        self.seconds.get_or_create(&labels).observe(took.as_secs_f64());
        labels.push(("status", status.to_string()));
        self.requests.get_or_create(&labels).inc();
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}
