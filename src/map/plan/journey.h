// Routes with several stops that cross lattices and grids. Each leg is planned alone.
#pragma once

#include "wend/map/plan.h"

// As plan_in_order.
bool journey_in_order(Context *context, RoomId start, RoomList targets, const PlanOptions *options,
                      Route *route);
// As plan_tour: tours what stored rooms join, crosses to the nearest stop left, and so on.
bool journey_through(Context *context, RoomId start, RoomList targets, RoomId end,
                     const PlanOptions *options, Route *route);
