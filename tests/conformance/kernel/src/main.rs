// SPDX-License-Identifier: MIT
//! Reads and appends to local Delta tables with the Rust kernel and its default engine.
//!
//! It answers each line of JSON on standard input with one line, `{"value": …}` or `{"error": "…"}`:
//! - `{"do": "read", "path": P}` gives the values of the column `id`;
//! - `{"do": "append", "path": P, "values": {COLUMN: TEXT}}` commits one row in that partition, with an `id` of 4 and
//!   null in the other columns;
//! - `{"do": "deletion-vector", "path": P, "values": …}` gives the URL at which a deletion vector would be written.

use std::collections::HashMap;
use std::io::BufRead;
use std::sync::Arc;

use delta_kernel::arrow::array::{new_null_array, ArrayRef, AsArray, Int64Array, RecordBatch};
use delta_kernel::arrow::datatypes::{Int64Type, Schema};
use delta_kernel::committer::FileSystemCommitter;
use delta_kernel::engine::arrow_conversion::TryFromKernel;
use delta_kernel::engine::arrow_data::ArrowEngineData;
use delta_kernel::expressions::Scalar;
use delta_kernel::object_store::local::LocalFileSystem;
use delta_kernel::schema::{DataType, PrimitiveType};
use delta_kernel::transaction::UpdateTableOperation;
use delta_kernel::{Snapshot, SnapshotRef};
use delta_kernel_default_engine::executor::tokio::TokioBackgroundExecutor;
use delta_kernel_default_engine::DefaultEngine;
use serde_json::{json, Value};

type Engine = DefaultEngine<TokioBackgroundExecutor>;
type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn read(engine: &Arc<Engine>, snapshot: SnapshotRef) -> Outcome<Value> {
    let mut ids = Vec::new();
    for data in snapshot.scan_builder().build()?.execute(engine.clone())? {
        let data = ArrowEngineData::try_from_engine_data(data?)?;
        let column = data.record_batch().column_by_name("id").ok_or("no column id")?;
        ids.extend(column.as_primitive_opt::<Int64Type>().ok_or("id is not a long")?.iter());
    }
    Ok(json!(ids))
}

fn partition_values(snapshot: &Snapshot, texts: &Value) -> Outcome<HashMap<String, Scalar>> {
    let schema = snapshot.schema();
    let mut values = HashMap::new();
    for (name, text) in texts.as_object().into_iter().flatten() {
        let value = match (schema.field(name).ok_or("no such column")?.data_type(), text.as_str()) {
            (kind, None) => Scalar::null(kind.clone()),
            // The kernel's parser reads empty text as null, and the writer's own answer to it is what counts.
            (DataType::Primitive(PrimitiveType::String), Some(text)) => Scalar::String(text.into()),
            (DataType::Primitive(PrimitiveType::Binary), Some(text)) => Scalar::Binary(text.into()),
            (DataType::Primitive(kind), Some(text)) => kind.parse_scalar(text)?,
            _ => return Err("a partition column must be primitive".into()),
        };
        values.insert(name.clone(), value);
    }
    Ok(values)
}

fn one_row(schema: Schema) -> Outcome<ArrowEngineData> {
    let columns = schema.fields().iter().map(|field| match field.name().as_str() {
        "id" => Arc::new(Int64Array::from(vec![4])) as ArrayRef,
        _ => new_null_array(field.data_type(), 1),
    });
    let columns = columns.collect();
    Ok(ArrowEngineData::new(RecordBatch::try_new(Arc::new(schema), columns)?))
}

fn write(engine: &Engine, snapshot: SnapshotRef, request: &Value) -> Outcome<Value> {
    let values = partition_values(&snapshot, &request["values"])?;
    let mut transaction = snapshot
        .update_table(UpdateTableOperation::Write, "kernel-driver", true)
        .build(engine, Box::new(FileSystemCommitter::new()))?;
    let mut context = transaction.write_state()?.write_context_builder();
    if !values.is_empty() {
        context = context.with_partition_values(values);
    }
    let context = context.build()?;
    if request["do"] == "deletion-vector" {
        return Ok(json!(context.new_deletion_vector_path(String::new()).absolute_path()?.as_str()));
    }
    let row = one_row(Schema::try_from_kernel(context.logical_data_schema().as_ref())?)?;
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    transaction.add_files(runtime.block_on(engine.write_parquet(&row, &context))?);
    if !transaction.commit(engine)?.is_committed() {
        return Err("the commit was not taken".into());
    }
    Ok(Value::Null)
}

fn answer(engine: &Arc<Engine>, line: &str) -> Outcome<Value> {
    let request: Value = serde_json::from_str(line)?;
    let snapshot = Snapshot::builder_for(request["path"].as_str().ok_or("no path")?).build(engine.as_ref())?;
    if request["do"] == "read" {
        read(engine, snapshot)
    } else {
        write(engine, snapshot, &request)
    }
}

fn main() -> Outcome<()> {
    let engine = Arc::new(DefaultEngine::builder(Arc::new(LocalFileSystem::new())).build());
    println!("{}", json!({"value": "started"}));
    for line in std::io::stdin().lock().lines() {
        match answer(&engine, &line?) {
            Ok(value) => println!("{}", json!({"value": value})),
            Err(error) => println!("{}", json!({"error": error.to_string()})),
        }
    }
    Ok(())
}
