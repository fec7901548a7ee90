//! Cells and poses as a level file writes them: by row and column.

use serde::{Deserialize, Serialize};

use crate::{COLUMNS, Facing, Pose, ROWS, RoomCell};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Cell", deny_unknown_fields)]
pub(crate) struct WrittenCell {
    room: u8,
    row: usize,
    column: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pose", deny_unknown_fields)]
pub(crate) struct WrittenPose {
    room: u8,
    row: usize,
    column: usize,
    facing: Facing,
}

impl TryFrom<WrittenCell> for RoomCell {
    type Error = String;

    fn try_from(WrittenCell { room, row, column }: WrittenCell) -> Result<Self, String> {
        if row < ROWS && column < COLUMNS {
            return Ok(RoomCell::new(room, row, column));
        }
        Err(format!("row {row}, column {column} is outside the room"))
    }
}

impl TryFrom<WrittenPose> for Pose {
    type Error = String;

    fn try_from(WrittenPose { room, row, column, facing }: WrittenPose) -> Result<Self, String> {
        Ok(Pose { place: WrittenCell { room, row, column }.try_into()?, facing })
    }
}

impl From<RoomCell> for WrittenCell {
    fn from(place: RoomCell) -> Self {
        Self { room: place.room, row: place.row(), column: place.column() }
    }
}

impl From<Pose> for WrittenPose {
    fn from(Pose { place, facing }: Pose) -> Self {
        Self { room: place.room, row: place.row(), column: place.column(), facing }
    }
}
