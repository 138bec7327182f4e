//! Any file is read or refused in every format, and a small graph can be solved and drawn.
#![no_main]

use hotstrat::{GraphFormat, GraphReader, Picture};
use hotstrat_fuzz::brief;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in GraphFormat::all().map(Some).chain([None]) {
        let budget = brief();
        let graphs =
            GraphReader::new(bytes, "", format, &budget).into_iter().flatten().take(3).flat_map(|record| record.graph);
        for graph in graphs.filter(|graph| format.is_none() && graph.positions() < 10) {
            Picture::kernels(&graph, 1, &budget).map(|picture| picture.to_svg()).ok();
        }
    }
});
