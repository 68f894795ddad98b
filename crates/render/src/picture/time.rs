//! How long each pass takes.

use triptych_backend::PassTime;
use web_time::Instant;

use super::Picture;
use crate::error::Result;

impl Picture {
    /// Draws the present frame again, one pass at a time, which changes no state. Empty if it has been advanced past.
    pub async fn time_passes(&mut self) -> Result<Vec<PassTime>> {
        let mut times = Vec::new();
        if !self.buffers.is_whole() {
            return Ok(times);
        }
        self.finish().await?;
        let gpu = self.gpu.clone();
        for (index, pass) in Vec::from_iter(self.buffers.names().map(String::from)).into_iter().enumerate() {
            let started = Instant::now();
            gpu.timer.start(&gpu);
            let drawn = self.draw_alone(index).await;
            let waited = started.elapsed().as_secs_f64() * 1000.0;
            let stamped = gpu.timer.stop(&gpu).await;
            let stamped = drawn.and(stamped)?;
            if self.buffers.runs(index, &self.view) {
                let milliseconds = stamped.unwrap_or(waited);
                times.push(PassTime { pass, milliseconds, is_from_timestamps: stamped.is_some() });
            }
        }
        Ok(times)
    }

    /// Draws a pass, if the view needs it, and waits for it.
    async fn draw_alone(&mut self, pass: usize) -> Result<()> {
        self.run_kernels(pass..pass + 1).await?;
        let Some(index) = self.running().into_iter().find(|index| self.stages[*index].pass == pass) else {
            return Ok(());
        };
        self.start_stage(index).await?;
        for face in &mut self.stages[index].faces {
            face.finish(false, &*self.is_superseded).await?;
        }
        Ok(())
    }
}
