//! Attempts in 3JSBench's layout.

use serde_json::json;

use crate::{Bench, row};

#[test]
fn pass_rates_are_averaged_over_tasks_and_leave_out_only_what_the_provider_lost() {
    let bench = Bench::new();
    let [first, second] = [0, 1].map(|index| plumbline_tasks::object_briefs()[index].0);
    for model in ["steady", "partial"] {
        bench
            .write(&format!("runs/{model}/generation.json"), json!({"model": model, "promptSha256": "ab"}).to_string());
        bench.copy(&format!("tasks/objects/{first}/reference.ts"), &format!("runs/{model}/{first}/1/asset.ts"));
    }
    let reply = |task: &str, attempt: u8, reason: &str| {
        let completion =
            json!({"source": "export default (", "reason": reason, "cost": 0.5, "calls": [{"durationMs": 90_000}]});
        bench.write(&format!("runs/steady/{task}/{attempt}/completion.json"), completion.to_string());
    };
    reply(first, 2, "incomplete-output:length");
    reply(first, 3, "empty-output");
    reply(first, 4, "http-503");
    reply(second, 1, "incomplete-output:length");
    bench.write(&format!("runs/steady/{second}/2/request.json"), "{}");
    // No object passes unseen, so a judge stands in for the vision model.
    let (url, _) = crate::mock::serve(&[(200, r#"{"answers": {"likeness": true}}"#); 4]);
    let batch = format!("batch runs --out out --judge mock --base-url {url}");
    bench.run(&batch);

    let board = bench.board("out");
    let steady = row(&board, "steady");
    assert_eq!((board.cohorts.len(), steady.n, steady.loaded, steady.no_reply, steady.tasks), (1, 4, 1, 2, 2));
    // One of three on the first task and none of one on the second, which has too few attempts for pass@3.
    assert_eq!((steady.score, steady.interval), (Some(16.67), Some([0.0, 33.33])));
    assert_eq!((steady.stats["pass_at_3_pct"].mean, steady.stats["pass_at_3_pct"].n), (100.0, 1));
    assert_eq!(["cost_usd", "minutes"].map(|name| steady.stats[name].mean), [0.5, 1.5]);
    assert!(steady.stats["checks_unverified_pct"].mean > 0.0);
    assert_eq!((steady.rank, row(&board, "partial").rank), (Some(1), None), "skipping a task must not pay");
    assert_eq!((&*board.cohorts[0].failures[0].check, board.cohorts[0].failures[0].failed), ("loads", 3));

    bench.write("runs/partial/generation.json", json!({"promptSha256": "cd"}).to_string());
    bench.run(&batch);
    assert_eq!(bench.board("out").cohorts.len(), 2);
}
