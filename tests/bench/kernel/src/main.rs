// SPDX-License-Identifier: MIT
//! The Rust kernel as a peer of compare.py: `kernel-peer config|files TABLE` prints what peer_worker.py does.

use std::sync::Arc;
use std::time::Instant;

use delta_kernel::object_store::local::LocalFileSystem;
use delta_kernel::scan::StatsOptions;
use delta_kernel::Snapshot;
use delta_kernel_default_engine::DefaultEngine;
use serde_json::json;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words: Vec<String> = std::env::args().collect();
    let engine = DefaultEngine::builder(Arc::new(LocalFileSystem::new())).build();
    let start = Instant::now();
    let snapshot = Snapshot::builder_for(&words[2]).build(&engine)?;
    let mut result = json!({"version": snapshot.version(), "columns": snapshot.schema().fields().count()});
    if words[1] == "files" {
        // The least that it can be asked for: no statistics, and no expression for each file.
        let scan = snapshot.scan_builder().with_stats(StatsOptions::none()).without_row_transforms().build()?;
        let mut files = 0;
        for batch in scan.scan_metadata(&engine)? {
            let rows = batch?.scan_files;
            files += rows.data().len() - rows.selection_vector().iter().filter(|live| !**live).count();
        }
        result["live_files"] = json!(files);
    }
    let millis = start.elapsed().as_secs_f64() * 1e3;
    println!("{}", json!({"peer": "delta_kernel 0.30.1", "millis": millis, "result": result}));
    Ok(())
}
