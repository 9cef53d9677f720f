#include "sim/engines/point_engine.h"

namespace sim {

using golden::Int;
using golden::Point;

PointReply PointEngine::multiply(const Int& /*k*/, const Point& /*p*/) {
  throw Error{Status::unsupported, "this engine does not compute k·P"};
}

PointReply PointEngine::double_multiply(const Int& /*k*/, const Point& /*p*/, const Int& /*l*/,
                                        const Point& /*q*/) {
  throw Error{Status::unsupported, "this engine does not compute k·P + l·Q"};
}

}  // namespace sim
