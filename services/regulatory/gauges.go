package regulatory

import (
	"context"
	"errors"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
)

// reportListAges publishes the age of each list by its own date, which reloading it does not change, until stop is called.
func (s *Service) reportListAges() (stop func()) {
	meter := otel.Meter("countersign")
	age, ageErr := meter.Float64ObservableGauge("countersign.sanctions.age",
		metric.WithUnit("s"), metric.WithDescription("Time since the date of a sanctions file that is in use."))
	limit, limitErr := meter.Float64ObservableGauge("countersign.sanctions.max_age",
		metric.WithUnit("s"), metric.WithDescription("The age beyond which no payee is clear."))
	registration, err := meter.RegisterCallback(func(_ context.Context, observer metric.Observer) error {
		for _, file := range s.lists.Get().Ages(s.now()) {
			list := metric.WithAttributes(attribute.String("list", file.List))
			observer.ObserveFloat64(age, file.Age.Seconds(), list)
			if file.Max > 0 {
				observer.ObserveFloat64(limit, file.Max.Seconds(), list)
			}
		}
		return nil
	}, age, limit)
	if err = errors.Join(ageErr, limitErr, err); err != nil {
		otel.Handle(err)
		return func() {}
	}
	return func() { _ = registration.Unregister() }
}
