//! Key and value caches on the device.

use ort::Result;

use crate::model::graph::Builder;
use crate::model::onnx::{Attribute, DataType::F32, DataType::I64};
use crate::runtime::session::{Call, Load, Session, Setup};
use crate::runtime::tensor::Tensor;

/// Two small graphs that change a cache where it lies, so that the same code serves every device.
pub struct CacheGraphs {
    append: Session,
    store: Session,
}

impl CacheGraphs {
    pub fn new(setup: &Setup) -> Result<Self> {
        let mut g = Builder::default();
        let (cache, entries) =
            (g.input("cache", F32, "cells, width"), g.input("entries", F32, "rows, width"));
        let cells = g.input("cells", I64, "rows, 1");
        let longer = g.op_with("Concat", &[&cache, &entries], [Attribute::int("axis", 0)]);
        g.output(&longer, "longer", F32, "more, width");
        let updated = g.op("ScatterND", &[&cache, &cells, &entries]);
        g.output(&updated, "updated", F32, "cells, width");
        let model = g.into_model("cache", Vec::new());
        Ok(Self {
            append: Session::new(setup, model.part(&[], &["longer"]), Load::Allocating)?,
            store: Session::new(setup, model.part(&[], &["updated"]), Load::Light)?,
        })
    }
}

/// A `[cells, width]` tensor for each layer.
pub struct Cache {
    layers: Vec<Layer>,
    width: usize,
}

struct Layer {
    input: String,
    output: String,
    tensor: Option<Tensor>,
    capacity: usize,
}

impl Cache {
    /// An empty cache for the graph inputs `names`.
    pub fn new(names: impl IntoIterator<Item = String>, width: usize) -> Self {
        let layer = |input| Layer { output: format!("new_{input}"), input, tensor: None, capacity: 0 };
        Self { layers: names.into_iter().map(layer).collect(), width }
    }

    /// Makes room for `cells`, keeping the contents.
    pub fn reserve(&mut self, graphs: &CacheGraphs, cells: usize) -> Result<()> {
        for layer in self.layers.iter_mut().filter(|layer| layer.capacity < cells) {
            let kept = layer.capacity.max(1);
            let added = cells + cells / 4 + 32 - kept;
            // Zeros, because padding gathers a cell that may never have been written, and 0 * NaN is NaN.
            let zeros = vec![0.0_f32; added * self.width];
            let mut call = graphs.append.call()?;
            match &layer.tensor {
                Some(tensor) => call.tensor("cache", tensor)?,
                None => call.input("cache", [1, self.width], &zeros[..self.width])?,
            }
            call.input("entries", [added, self.width], &zeros)?;
            let longer = call.want_on_device("longer")?;
            layer.tensor = Some(call.run()?.keep(longer));
            layer.capacity = kept + added;
        }
        Ok(())
    }

    /// Binds each layer that the graph reads, in place if the graph writes it too.
    pub fn bind<'a>(&'a mut self, call: &mut Call<'a>) -> Result<()> {
        self.layers.iter_mut().try_for_each(|Layer { input, output, tensor, .. }| match tensor {
            Some(tensor) => call.in_place(input, output, tensor),
            None => Ok(()),
        })
    }

    /// Writes `entries` into `cells` of a cache with one layer.
    pub fn store(&mut self, graphs: &CacheGraphs, cells: &[i64], entries: &Tensor) -> Result<()> {
        let mut call = graphs.store.call()?;
        call.input("cells", [cells.len(), 1], cells)?;
        call.tensor("entries", entries)?;
        if let Some(tensor) = &mut self.layers[0].tensor {
            call.in_place("cache", "updated", tensor)?;
        }
        call.run().map(drop)
    }
}
