#include "reference_cpu/fluid_rates.h"

int axis_of_field(const Problem *problem, int field) {
    return field < Z_AXIS ? field : field == velocity_field(problem, Z_AXIS) ? Z_AXIS : -1;
}

Place place_in(Field field, size_t at) {
    const size_t rows = field_size(field).ny, row = at / field.nx;
    return (Place){{(long)(at % field.nx), (long)(row % rows), (long)(row / rows)}};
}

// The value that is reflected in a side, from the one just inside it.
static double ghost_of(const Fluid *fluid, int field, int axis, bool is_high, double inside) {
    if (fluid->diffusivity > 0 && field == TEMPERATURE_FIELD)
        return axis == X_AXIS ? 2 * (is_high ? -0.5 : 0.5) - inside : inside;
    if (fluid->enclosure == IN_A_CHANNEL && axis == X_AXIS && is_high)
        return inside;
    const bool is_lid = field == X_AXIS && axis == Y_AXIS && is_high;
    return 2 * (is_lid ? fluid->lid : 0) - inside;
}

double value_at(const Problem *problem, const State *state, int field, Place place) {
    const Fluid *fluid = fluid_of(problem);
    const int own_axis = axis_of_field(problem, field);
    for (int axis = 0; axis < fluid->axes; axis++) {
        const long cells = (long)problem->mesh.axes[axis].cells, index = place.at[axis];
        if (index >= 0 && index < cells)
            continue;
        if (fluid->enclosure == PERIODIC)
            place.at[axis] = (index + cells) % cells;
        else if (axis != own_axis)
            return ghost_of(
                fluid, field, axis, index >= 0,
                value_at(problem, state, field, beside(place, axis, index < 0 ? 1 : -1)));
    }
    const long rows = (long)problem->ny + (own_axis == Y_AXIS);
    return AT(state->fields[field], place.at[Z_AXIS] * rows + place.at[Y_AXIS], place.at[X_AXIS]);
}

// What advection and diffusion carry through the low side, along an axis, of the box round a place.
static double flux_into(const Problem *problem, const State *state, int field, Place place,
                        int axis) {
    const Fluid *fluid = fluid_of(problem);
    const int own_axis = axis_of_field(problem, field), carrier = velocity_field(problem, axis);
    const Place behind = own_axis < 0 ? place : beside(place, own_axis, -1);
    const double speed =
        (value_at(problem, state, carrier, place) + value_at(problem, state, carrier, behind)) / 2;
    const double here = value_at(problem, state, field, place);
    const double there = value_at(problem, state, field, beside(place, axis, -1));
    const double diffusivity = own_axis < 0 ? fluid->diffusivity : fluid->viscosity;
    return speed * (here + there) / 2 -
           diffusivity * (here - there) / problem->mesh.axes[axis].spacing;
}

double rate_at(const Problem *problem, const State *state, int field, Place place) {
    const Fluid *fluid = fluid_of(problem);
    if (place.at[X_AXIS] ==
        (long)problem->nx) // the outlet, through which the flow drifts at a speed of 1
        return (value_at(problem, state, field, beside(place, X_AXIS, -1)) -
                value_at(problem, state, field, place)) /
               problem->dx;
    double rate = 0;
    for (int axis = 0; axis < fluid->axes; axis++)
        rate += (flux_into(problem, state, field, place, axis) -
                 flux_into(problem, state, field, beside(place, axis, 1), axis)) /
                problem->mesh.axes[axis].spacing;
    if (field == Y_AXIS && fluid->diffusivity > 0)
        rate += (value_at(problem, state, TEMPERATURE_FIELD, place) +
                 value_at(problem, state, TEMPERATURE_FIELD, beside(place, Y_AXIS, -1))) /
                2;
    return rate;
}
