"""The learner: acting, finishing moves, targets, estimates and the loop. It knows no level."""
