"""A Bloodstarved table."""

from typing import Any, Self

from pydantic import Field

from models import table
from models.bloodstarved.scene import Scene
from models.bloodstarved.settings import Settings
from models.bloodstarved.sheet import Sheet


class Table(table.Table[Sheet, Settings, Scene]):
    game: str = "bloodstarved"
    settings: Settings = Field(default_factory=Settings)
    scene: Scene = Field(default_factory=Scene)

    def with_scene(self, **changes: Any) -> Self:
        return self.replace(scene=self.scene.replace(**changes))
