//! Frames on the CPU.

use super::{Runner, Stop};
use crate::scenes::choices::live_frames;
use crate::scenes::opened::Opened;
use triptych_backend::{ENDLESS_LOOP, Refusal};
use triptych_frame::{Fault, Pass};
use triptych_interp::{Error, Player, Spirv};
use triptych_scene::{Buffer, Storage, View};

pub struct OnCpu<'a> {
    opened: &'a Opened,
    player: Player,
    is_any_cut: bool,
}

impl OnCpu<'_> {
    pub fn new(opened: &Opened) -> OnCpu<'_> {
        OnCpu { opened, player: Player::default(), is_any_cut: false }
    }
}

fn refused(Fault { pass, error }: Fault<Error>) -> Stop {
    Stop::in_pass(pass, Refusal::of_cpu(error.message, error.instruction))
}

impl Runner for OnCpu<'_> {
    fn set_passes(&mut self, passes: Vec<Pass<Spirv>>, _: &View) -> Result<(), Stop> {
        self.player.set_passes(passes).map_err(refused)
    }

    fn draw(&mut self, size: [u32; 2], view: &View) -> Result<(), Stop> {
        self.player.advance();
        self.player.refresh(&live_frames(&self.opened.scene, view));
        self.player.draw(size, view).map_err(refused)?;
        self.is_any_cut |= self.player.picture().budget_hit;
        Ok(())
    }

    fn pixels(&mut self) -> Result<Vec<u8>, Stop> {
        Ok(self.player.picture().rgba.clone())
    }

    fn buffer(&mut self, pass: &str) -> Result<Option<Buffer>, Stop> {
        Ok(self.player.buffer(pass))
    }

    fn buffers_read_by(&mut self, pass: &str) -> Result<Vec<Buffer>, Stop> {
        Ok(self.player.buffers_read_by(pass))
    }

    fn storage(&mut self, pass: &str) -> Result<Option<[Vec<Storage>; 2]>, Stop> {
        Ok(self.player.storage(pass))
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.is_any_cut.then(|| format!("warning: {ENDLESS_LOOP}")));
        if self.player.picture().steps == 0 && !self.is_any_cut {
            remarks.extend(self.opened.why_nothing_lands().map(|why| format!("note: {why}")));
        }
        remarks
    }
}
