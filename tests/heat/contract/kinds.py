"""The rotation of kinds. About one in six varies along all three axes."""

from . import fields, in_time, layers, nonlinear
from .case import Case

KINDS = {
    kind.__name__.replace("_", "-"): kind
    for kind in (
        layers.wall,
        layers.cylinder,
        fields.strip,
        in_time.pulses,
        in_time.half_space,
        layers.sphere_3d,
        layers.lagged_pipe,
        fields.inclusion,
        in_time.short_pulses,
        in_time.cooling,
        nonlinear.kirchhoff,
        in_time.box_3d,
        layers.contact,
        layers.sphere,
        in_time.rectangle,
        in_time.local_pulses,
        nonlinear.radiation,
        fields.slanted_3d,
        layers.speck,
        fields.slanted_layers,
        in_time.gaussian_pulse,
        in_time.cooling_round,
        nonlinear.h_in_time,
        in_time.in_time_3d,
        in_time.ambient_pulses,
        nonlinear.source_of_temperature,
        nonlinear.melting,
        in_time.duty_table,
        nonlinear.conductivity_table,
        fields.inclusion_3d,
        nonlinear.quench,
    )
}


def kind_of(seed):
    return list(KINDS)[(seed - 1) % len(KINDS)]


def generate(seed):
    case = Case(seed)
    KINDS[kind_of(seed)](case)
    case.finish()
    return case
