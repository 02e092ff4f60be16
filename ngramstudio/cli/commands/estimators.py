"""List the estimators and their settings."""

from argparse import ArgumentParser, Namespace

from ngramstudio.base.progress import Progress
from ngramstudio.cli.output import Output


def add_arguments(parser: ArgumentParser) -> None:
    pass


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.models import ESTIMATORS

    data, lines = [], []
    for name, estimator in ESTIMATORS.items():
        settings = estimator.setting_help()
        data.append({"name": name, **estimator.help._asdict(), "settings": settings})
        lines.append(f"{name}: {estimator.help.formula}")
        lines += [*(f"  {key}={text}" for key, text in settings.items()), ""]
    return Output({"estimators": data}, lines)
