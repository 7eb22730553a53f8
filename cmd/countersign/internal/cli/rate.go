package cli

import (
	"context"

	"github.com/spf13/cobra"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

func newRateCommand() *cobra.Command {
	var customer, ratingName string
	c := client{target: target{needsState: true}}
	cmd := &cobra.Command{Use: "rate RUN_ID --customer ID --rating RATING", Short: "Record whether an answer helped the customer", Args: oneArgument("run ID")}
	requiredFlag(cmd, &customer, "customer", "the customer's `ID`")
	requiredFlag(cmd, &ratingName, "rating", "their `RATING`: "+words(valuesOf[pb.Rating]()))
	return c.command(cmd, func(ctx context.Context, args []string) error {
		rating, err := valueOf[pb.Rating]("rating", ratingName)
		if err != nil {
			return err
		}
		response, err := c.assistant.RateAnswer(ctx, &pb.RateAnswerRequest{CustomerId: customer, RunId: args[0], Rating: rating})
		if err != nil {
			return err
		}
		c.show(response, func() { c.out.field("Rating", word(rating)) })
		return nil
	})
}
