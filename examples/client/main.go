// Command client asks a sandbox one question. Start one with `countersign sandbox`, then run this.
package main

import (
	"context"
	"crypto/rand"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:50051", "the orchestrator's address")
	flag.Parse()
	if err := ask(context.Background(), *addr, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func ask(ctx context.Context, addr string, out io.Writer) error {
	// A deployment needs TLS and a bearer token instead; see docs/access.md.
	conn, err := grpc.NewClient(addr, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return err
	}
	defer conn.Close()

	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	response, err := pb.NewAssistantServiceClient(conn).Ask(ctx, &pb.AskRequest{
		CustomerId: "cust-99281",
		Question:   "Can I send $15,000 to my contractor in Germany today?",
		// After UNAVAILABLE or a timeout, send the same ID again: it gives the first result and does nothing twice.
		RequestId: rand.Text(),
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s\n%v, %v\n", response.GetAnswer(), response.GetDecision(), response.GetQuality())
	return err
}
