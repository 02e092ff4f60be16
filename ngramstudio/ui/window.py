"""The main window: the frame, with the menus, the start page and the tour that drive it."""

from ngramstudio.ui.shell.frame import Frame
from ngramstudio.ui.shell.menus import Menus
from ngramstudio.ui.shell.needs import Needs
from ngramstudio.ui.shell.start import StartPage
from ngramstudio.ui.shell.tour import Tour


class MainWindow(Frame):
    def __init__(self) -> None:
        super().__init__()
        self.tour = Tour(self)
        self._menus = Menus(self, self.tour)
        self._needs = Needs(self)
        self.start.setWidget(StartPage(self, self.tour))
